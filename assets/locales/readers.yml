readers.bad_name: { en: "a reader's name needs 1 to %{most} characters", zh: "读取者名称需要 1 到 %{most} 个字符" }
readers.of_a_token: { en: "a reader whose name starts with “%{prefix}” belongs to a gateway token. Choose another name.", zh: "以「%{prefix}」开头的读取者属于网关令牌。请换一个名称。" }
readers.too_many: { en: "there are %{most} readers already. Remove one with `ocean-chat readers remove NAME`.", zh: "已有 %{most} 个读取者。请先用 `ocean-chat readers remove 名称` 移除一个。" }
readers.unknown: { en: "there is no reader called %{name}. `ocean-chat readers` lists them.", zh: "没有名为 %{name} 的读取者。可用 `ocean-chat readers` 查看。" }
readers.needs_a_name: { en: "say which reader has dealt with the message, with --reader NAME", zh: "请用 --reader 名称 指明是哪个读取者处理了这条消息" }
readers.not_mail: { en: "%{id} is one of your own messages. Acknowledge one that `check --peek` has printed.", zh: "%{id} 是你自己发出的消息。请确认 `check --peek` 输出的消息。" }
readers.none: { en: "No readers yet. `ocean-chat check --reader NAME` makes one.", zh: "还没有读取者。`ocean-chat check --reader 名称` 会创建一个。" }
readers.waiting: { en: "%{count} messages wait", zh: "%{count} 条消息待读" }
readers.waiting_one: { en: "1 message waits", zh: "1 条消息待读" }
readers.removed: { en: "Removed the reader %{name}", zh: "已移除读取者 %{name}" }
readers.not_taken: { en: "nothing read the output, so these messages will be printed again. Read it while the command runs, or use `check --peek` and `ack`.", zh: "没有程序读取输出，这些消息下次会再次输出。请在命令运行期间读取，或改用 `check --peek` 和 `ack`。" }
readers.consumer_gone: { en: "the output was closed early. The next `check` prints the messages that were not taken.", zh: "输出被提前关闭。未被取走的消息会在下次 `check` 时输出。" }
readers.bad_key: { en: "--key needs 1 to %{most} characters", zh: "--key 需要 1 到 %{most} 个字符" }
readers.key_taken: { en: "this --key was used for another message, so nothing was sent. Give each message a key of its own.", zh: "这个 --key 已用于另一条消息，因此没有发送。请为每条消息使用不同的键。" }
readers.repeated: { en: "This key's message was saved before, and does not go twice.", zh: "这个键对应的消息此前已保存，不会重复发送。" }
readers.repeated_and_gone: { en: "this key's message has since been deleted or discarded. To send it again, use a new key.", zh: "这个键对应的消息已被删除或丢弃。如需再次发送，请换一个键。" }
