cli.error: { en: "error: %{text}", zh: "错误：%{text}" }
cli.warning: { en: "warning: %{text}", zh: "注意：%{text}" }
cli.cancelled: { en: "cancelled; nothing was done", zh: "已取消，未做任何操作" }
cli.no_home: { en: "cannot find your home folder. Name the places with --data-dir and --roster.", zh: "找不到你的主目录。请用 --data-dir 和 --roster 指定位置。" }
cli.incomplete: { en: "the command is incomplete. Add `--help` to see what it needs.", zh: "命令不完整。加上 `--help` 可查看它需要什么。" }
cli.internal: { en: "this is a bug in Ocean Chat. Please report it, with the log that `ocean-chat doctor` names.", zh: "这是 Ocean Chat 的程序错误。请连同 `ocean-chat doctor` 给出的日志一起报告。" }
cli.cannot_print: { en: "cannot write to standard output: %{cause}", zh: "无法写入标准输出：%{cause}" }
cli.needs_terminal: { en: "the screen needs a terminal. For scripts, see the commands in `ocean-chat --help`.", zh: "界面需要在终端中运行。脚本可用的命令见 `ocean-chat --help`。" }
cli.input_too_long: { en: "the input is over 4 MB, and a message holds %{most} characters. Split it and send the parts.", zh: "输入超过 4 MB，而一条消息最多 %{most} 个字符。请分成几段发送。" }
cli.bad_listen: { en: "write HOST:PORT, such as 127.0.0.1:18651", zh: "请写成 主机:端口，例如 127.0.0.1:18651" }
cli.no_shell_hooks:
  en: "--on-message and --auto-exec are not offered, because they put a stranger's words into a shell. `ocean-chat events subscribe` is their replacement, and passes the message as JSON on standard input; so does piping `ocean-chat listen --json`."
  zh: "不提供 --on-message 和 --auto-exec，因为它们会把陌生人的话交给 shell 执行。替代方式是 `ocean-chat events subscribe`，它通过标准输入以 JSON 传递消息；也可以把 `ocean-chat listen --json` 接入管道。"

cli.already_set_up: { en: "This profile is already set up.", zh: "这个账号已经设置过了。" }
cli.use_public: { en: "Register on the public OceanBus?", zh: "在公共 OceanBus 上注册吗？" }
cli.name_a_hub: { en: "nothing was registered. Name a server with --hub URL.", zh: "没有注册。请用 --hub URL 指定服务器。" }
cli.your_name: { en: "Your name:", zh: "你的名字：" }
cli.proving: { en: "Solving the server's proof of work…", zh: "正在计算服务器要求的工作量证明…" }
cli.key_renewed: { en: "Renewed the key. Your address is unchanged.", zh: "密钥已更换，地址保持不变。" }

cli.no_contacts: { en: "No contacts found. Add one with `ocean-chat add NAME OPENID`.", zh: "没有找到联系人。可用 `ocean-chat add 名字 OPENID` 添加。" }
cli.not_a_contact: { en: "that address is not a saved contact. Name one from `ocean-chat contacts`.", zh: "该地址不是已保存的联系人。请从 `ocean-chat contacts` 中选一位。" }
cli.which_duplicate: { en: "Type a number to add to that person, n for a new person, or Enter to cancel:", zh: "输入序号并入该联系人，输入 n 新建，直接回车取消：" }
cli.offer_restore: { en: "Using the last good copy. `ocean-chat restore-roster` puts it back.", zh: "正在使用最近一份完好的副本。可用 `ocean-chat restore-roster` 恢复。" }

cli.send_it: { en: "Send it?", zh: "发送吗？" }
cli.sent: { en: "Sent to %{name}", zh: "已发送给 %{name}" }
cli.sent_in_thread: { en: "Sent to %{name} in the thread “%{subject}” (%{id})", zh: "已在话题「%{subject}」（%{id}）中发送给 %{name}" }
cli.in_thread: { en: "Replying in the thread “%{subject}”. --no-thread writes outside it.", zh: "正在话题「%{subject}」中回复。加 --no-thread 可在话题之外发送。" }
cli.queued: { en: "Saved, but the server has not taken it yet. The next `ocean-chat check` or `send`, or a running client, sends it.", zh: "已保存，但服务器尚未接收。下次运行 `ocean-chat check`、`send` 或打开客户端时会自动发送。" }
cli.not_sent: { en: "not sent: %{reason}.", zh: "未发出：%{reason}。" }
cli.kept_in_outbox: { en: "It is kept: `ocean-chat outbox retry %{id}` tries again, and `outbox discard %{id}` drops it.", zh: "消息已保留：`ocean-chat outbox retry %{id}` 重试，`outbox discard %{id}` 丢弃。" }
cli.text_kept: { en: "Your text was: %{text}", zh: "你的原文：%{text}" }
cli.text_kept_in: { en: "Your text is kept in %{path}", zh: "你的原文已保存在 %{path}" }
cli.protocol_json: { en: "with --protocol the text must be JSON (%{cause})", zh: "使用 --protocol 时，内容必须是 JSON（%{cause}）" }
cli.unsent_waiting: { en: "%{count} messages have not been sent. See `ocean-chat outbox`.", zh: "有 %{count} 条消息尚未发出。详见 `ocean-chat outbox`。" }
cli.unsent_waiting_one: { en: "1 message has not been sent. See `ocean-chat outbox`.", zh: "有 1 条消息尚未发出。详见 `ocean-chat outbox`。" }
cli.no_new_messages: { en: "No new messages.", zh: "没有新消息。" }
cli.no_history: { en: "No messages with %{name} yet.", zh: "还没有与 %{name} 的消息。" }
cli.listening: { en: "Listening. Ctrl-C stops.", zh: "正在监听，按 Ctrl-C 停止。" }
cli.back_online: { en: "Connected again.", zh: "已重新连接。" }
cli.stranger: { en: "unknown <%{address}>", zh: "陌生人 <%{address}>" }
cli.outbox_empty: { en: "Everything has been sent.", zh: "所有消息都已发出。" }
cli.discarded: { en: "Discarded: %{text}", zh: "已丢弃：%{text}" }

cli.no_threads: { en: "No threads yet. Start one with `ocean-chat thread create WHO --subject S`.", zh: "还没有话题。可用 `ocean-chat thread create 联系人 --subject 主题` 发起。" }
cli.thread_heading: { en: "%{subject} · %{id} · with %{name}", zh: "%{subject} · %{id} · 与 %{name}" }
cli.thread_created: { en: "Started the thread “%{subject}” with %{name}: %{id}", zh: "已与 %{name} 发起话题「%{subject}」：%{id}" }
cli.thread_resolved: { en: "“%{subject}” (%{id}) is resolved", zh: "「%{subject}」（%{id}）已解决" }
cli.thread_reopened: { en: "“%{subject}” (%{id}) is active", zh: "「%{subject}」（%{id}）进行中" }

hub.listening: { en: "The hub is at %{url} (listening on %{address}). Ctrl-C stops it.", zh: "服务器地址：%{url}（监听 %{address}）。按 Ctrl-C 停止。" }
hub.already_running: { en: "a hub is already running on this data folder. Use that one, or name another --data-dir.", zh: "这个数据目录上已有服务器在运行。请直接使用它，或另选一个 --data-dir。" }
hub.cannot_listen: { en: "the hub cannot listen on %{address}: %{cause}. Stop what is using that port, or choose another.", zh: "服务器无法监听 %{address}：%{cause}。请停止占用该端口的程序，或换一个端口。" }
hub.settings: { en: "%{path}: %{reason}. Correct it and start the hub again.", zh: "%{path}：%{reason}。请改正后重新启动服务器。" }
hub.storage: { en: "the hub cannot use %{path}: %{reason}. Check the disk, or put a backup in its place.", zh: "服务器无法使用 %{path}：%{reason}。请检查磁盘，或用备份替换。" }
