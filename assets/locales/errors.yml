error.system: { en: "the system reported: %{cause}", zh: "系统报告错误：%{cause}" }
error.json: { en: "unreadable JSON: %{cause}", zh: "无法读取的 JSON：%{cause}" }
error.file: { en: "cannot use %{path}: %{cause}. Check the path and its permissions.", zh: "无法使用 %{path}：%{cause}。请检查路径和权限。" }
error.file_missing: { en: "%{path} does not exist. Check the path.", zh: "%{path} 不存在。请检查路径。" }
error.file_disk_full: { en: "cannot write %{path}: the disk is full. Free some space and try again.", zh: "无法写入 %{path}：磁盘已满。请腾出空间后重试。" }
error.broken_text: { en: "broken %{encoding} text at line %{line} column %{column}", zh: "第 %{line} 行第 %{column} 列的 %{encoding} 文本已损坏" }

error.database: { en: "the database failed: %{cause}. Check that you may write to its folder.", zh: "数据库出错：%{cause}。请确认你有权写入该目录。" }
error.database_full: { en: "the disk is full. Free some space and try again; new mail waits on the server.", zh: "磁盘已满。请腾出空间后重试；新消息会留在服务器上。" }
error.row_damaged: { en: "a stored row is damaged (%{cause}). `ocean-chat doctor` says where; a backup can put it right.", zh: "有一条已保存的记录损坏了（%{cause}）。`ocean-chat doctor` 会指出位置；可以从备份恢复。" }
error.database_moved: { en: "%{path} was deleted or replaced while Ocean Chat was running, so nothing more is written. Start Ocean Chat again; new mail waits on the server.", zh: "%{path} 在 Ocean Chat 运行期间被删除或替换，因此不再写入。请重新启动 Ocean Chat；新消息会留在服务器上。" }
error.database_io:
  en: "cannot write to the disk, which may be full. Free some space and try again; new mail waits on the server."
  zh: "无法写入磁盘，可能是空间已满。请腾出空间后重试；新消息会留在服务器上。"
error.database_damaged:
  en: "the database is damaged, and has been left as it is. Put a backup in its place, or move it (with its -wal and -shm files) aside to start an empty history. Your address, contacts and unfetched mail are safe."
  zh: "数据库已损坏，文件未被改动。请用备份替换它，或把它（连同 -wal 和 -shm 文件）移走，从空白记录重新开始。你的地址、联系人和未收取的消息都不受影响。"
error.database_emptied:
  en: "the database has been emptied, and nothing has been written to it. Restore a backup with `ocean-chat restore FILE --force`, or move it (with its -wal and -shm files) aside to start an empty one. Your address, contacts and unfetched mail are safe."
  zh: "数据库被清空了，程序没有再写入它。请用 `ocean-chat restore 文件 --force` 从备份恢复，或把它（连同 -wal 和 -shm 文件）移走，从空白开始。你的地址、联系人和未收取的消息都不受影响。"
error.database_log_alone:
  en: "the database is gone, but its -wal file is still here. Put the database back, or move the -wal and -shm files aside too to start an empty one."
  zh: "数据库不见了，但它的 -wal 文件还在。请把数据库放回，或把 -wal 和 -shm 文件也移走，从空白开始。"
error.database_busy: { en: "another program has kept the database locked. Resume or close it, and try again.", zh: "数据库一直被另一个程序锁定。请恢复或关闭该程序后重试。" }
error.database_newer: { en: "a newer Ocean Chat wrote this database. Upgrade to open it.", zh: "这个数据库由更新版本的 Ocean Chat 写入。请升级后再打开。" }

error.no_profile: { en: "there is no profile in %{folder}. Run `ocean-chat`, or `ocean-chat setup`, to make one.", zh: "%{folder} 中还没有账号。请运行 `ocean-chat` 或 `ocean-chat setup` 来创建。" }
error.identity_damaged:
  en: "%{path} is damaged at line %{line}. It holds your key, so repair it or put a backup in its place; moving it aside lets you register a new address."
  zh: "%{path} 第 %{line} 行已损坏。它保存着你的密钥，请修复或用备份替换；把它移走则可以注册新地址。"
error.hub_address: { en: "“%{address}” is not a server's address. It looks like https://chat.example.org or 192.168.1.20:18651.", zh: "「%{address}」不是服务器地址。地址形如 https://chat.example.org 或 192.168.1.20:18651。" }
error.check_hub_address: { en: "Check the address and that the server is running, then try again.", zh: "请检查地址是否正确、服务器是否在运行，然后重试。" }
error.registration_limit: { en: "Servers allow only a few registrations from one IP address.", zh: "服务器对同一 IP 地址的注册次数有限制。" }
error.registration_refused: { en: "%{hub} does not let you register. Check the address, or ask its owner.", zh: "%{hub} 不允许注册。请检查地址，或联系管理员。" }
error.puzzle_too_hard: { en: "the server asks for a proof of work of %{bits} bits, and the limit is %{most}. Ask its owner to lower it.", zh: "服务器要求 %{bits} 位的工作量证明，上限是 %{most} 位。请联系管理员调低。" }
error.puzzle_refused: { en: "%{hub} keeps refusing the proof of work. Try again later.", zh: "%{hub} 一直不接受工作量证明。请稍后再试。" }
error.other_command_stuck: { en: "another Ocean Chat on this profile is in the middle of the same thing, and may be suspended or waiting on a pager. Resume or close it, and try again.", zh: "本账号的另一个 Ocean Chat 正在做同一件事，它可能已被挂起或在等待分页器。请恢复或关闭它后重试。" }
error.poller_silent: { en: "another Ocean Chat on this profile fetches the mail, and has not answered. Try again, or close it.", zh: "本账号的另一个 Ocean Chat 正在负责收取消息，但没有响应。请重试或关闭它。" }

error.bad_name: { en: "a name needs 1 to %{most} characters, on one line", zh: "名字需要 1 到 %{most} 个字符，且不能换行" }
error.bad_address: { en: "“%{address}” is not an address. Paste all of it: about 80 letters, digits, - and _.", zh: "「%{address}」不是有效的地址。请完整粘贴：约 80 个字母、数字、- 和 _。" }
error.no_address: { en: "%{name} has no address yet. Add one with: ocean-chat add NAME OPENID --to WHO", zh: "%{name} 还没有地址。添加方法：ocean-chat add 名字 OPENID --to 联系人" }
error.unknown_name: { en: "nobody is called %{name}", zh: "没有叫 %{name} 的联系人" }
error.add_or_list: { en: "See your contacts with `ocean-chat contacts`, or add one with `ocean-chat add NAME OPENID`.", zh: "用 `ocean-chat contacts` 查看联系人，或用 `ocean-chat add 名字 OPENID` 添加。" }
error.ambiguous_name: { en: "%{count} contacts are called %{name}", zh: "有 %{count} 位联系人都叫 %{name}" }
error.say_which: { en: "Say which by putting its id in place of the name, such as id:%{id}", zh: "请把名字换成 id 来指明是哪一位，例如 id:%{id}" }
error.likely_duplicate: { en: "this person may already be in your contacts", zh: "通讯录里可能已经有这个人" }
error.new_or_to: { en: "Add --new for a different person, or --to WHO to add to one of these.", zh: "如果是另一个人，请加 --new；要并入其中一位，请加 --to 联系人。" }
error.contact_gone: { en: "that contact is no longer in the roster. Look at your contacts again.", zh: "该联系人已不在通讯录中。请重新查看联系人。" }

message.damaged: { en: "This message is damaged on the disk. It read: %{text}", zh: "这条消息在磁盘上已损坏。内容为：%{text}" }
error.empty_message: { en: "the message is empty. Write something to send.", zh: "消息是空的。请先写点内容。" }
error.too_long: { en: "the message takes %{length} characters, and the limit is %{most}. Split it and send the parts.", zh: "消息长 %{length} 个字符，上限是 %{most}。请分成几段发送。" }
error.not_in_outbox: { en: "no unsent message has the id %{id}. List them with `ocean-chat outbox`.", zh: "没有编号为 %{id} 的未发消息。可用 `ocean-chat outbox` 查看。" }
error.ambiguous_message: { en: "%{count} unsent messages match %{id}. Give more of the id.", zh: "有 %{count} 条未发消息匹配 %{id}。请给出更完整的编号。" }
error.already_sent: { en: "that message has been sent meanwhile", zh: "这条消息刚刚已经发出" }

error.bad_subject: { en: "a thread needs a subject of 1 to %{most} characters", zh: "话题需要 1 到 %{most} 个字符的主题" }
error.payload_json: { en: "the payload is not JSON (%{cause}). Write an object, such as {\"age\": 45}.", zh: "附加数据不是 JSON（%{cause}）。请写一个对象，例如 {\"age\": 45}。" }
error.payload_shape: { en: "the payload must be a JSON object, such as {\"age\": 45}, at most %{most} levels deep", zh: "附加数据必须是 JSON 对象，例如 {\"age\": 45}，且嵌套不超过 %{most} 层" }
error.unknown_thread: { en: "no thread has the id %{id}. List them with `ocean-chat thread list`.", zh: "没有编号为 %{id} 的话题。可用 `ocean-chat thread list` 查看。" }
error.ambiguous_thread: { en: "%{count} threads match %{id}. Give more of the id, or add --with WHO.", zh: "有 %{count} 个话题匹配 %{id}。请给出更完整的编号，或加上 --with 联系人。" }
error.thread_gone: { en: "that thread no longer exists. Start a new one.", zh: "该话题已不存在。请新建一个。" }

failure.unknown_recipient: { en: "the server does not know this address. It may be mistyped, belong to another server or have been removed", zh: "服务器上没有这个地址。它可能有误、属于另一个服务器，或已被移除" }
failure.too_long: { en: "too long for this server. Split it and send the parts", zh: "超过了该服务器的长度限制。请分成几段发送" }
failure.blocked: { en: "the recipient has blocked you", zh: "对方已屏蔽你" }
failure.wrong_sender: { en: "the server says that your sending address is not yours. Check identity.json", zh: "服务器认为发件地址不属于你。请检查 identity.json" }
failure.refused: { en: "the server refused it (code %{code}: %{detail})", zh: "服务器拒绝了请求（代码 %{code}：%{detail}）" }

bus.garbled: { en: "its reply was not an OceanBus reply", zh: "回复不符合 OceanBus 格式" }
bus.timed_out: { en: "it did not answer in time", zh: "响应超时" }
bus.unreachable: { en: "cannot reach the server (%{cause}). Check that it is running and that you are online.", zh: "无法连接服务器（%{cause}）。请确认服务器在运行且网络正常。" }
bus.unknown: { en: "no usable answer from the server (%{cause}). Try again in a moment.", zh: "服务器没有给出有效回复（%{cause}）。请稍后重试。" }
bus.through_proxy: { en: "%{cause}; tried through the proxy %{proxy}, so check that too, or name the server in no_proxy", zh: "%{cause}；请求经过代理 %{proxy}，请一并检查，或把服务器加入 no_proxy" }
bus.rate_limited: { en: "the server's rate limit asks for a wait of %{seconds} s.", zh: "已达到服务器的频率限制，需等待 %{seconds} 秒。" }
bus.key_refused:
  en: "the server refuses this profile's key, so nothing is sent or fetched. Your outbox is kept. The key was revoked, or the hub's operator has removed you. Put a working key in identity.json, or set up a new profile with another --data-dir."
  zh: "服务器拒绝了本账号的密钥，收发已暂停，未发消息都还在。密钥已被吊销，或管理者已移除你的账号。请在 identity.json 中填入有效的密钥，或用另一个 --data-dir 新建账号。"

roster.unreadable: { en: "%{path} cannot be read (%{reason}). It will not be written until it is repaired or restored.", zh: "无法读取 %{path}（%{reason}）。在修复或恢复之前不会写入它。" }
roster.newer: { en: "%{path} has version %{version}, which this Ocean Chat can read but not write. Upgrade to change contacts.", zh: "%{path} 的版本是 %{version}，此版本的 Ocean Chat 只能读取。请升级后再修改联系人。" }
roster.busy: { en: "another program keeps changing or locking %{path}. Try again in a moment.", zh: "另一个程序正在修改或锁定 %{path}。请稍后重试。" }
roster.write: { en: "cannot write %{path} (%{reason}). Check the disk's space and the folder's permissions.", zh: "无法写入 %{path}（%{reason}）。请检查磁盘空间和目录权限。" }
roster.nothing_to_restore: { en: "nothing to restore: the roster is readable, or there is no earlier copy of it", zh: "无需恢复：通讯录可以正常读取，或者没有更早的副本" }
roster.restored: { en: "Restored the roster. The damaged file is now %{path}", zh: "通讯录已恢复。损坏的文件已移至 %{path}" }

warning.deprecated: { en: "The server says: %{text}", zh: "服务器提示：%{text}" }
warning.away_hours: { en: "You were away for %{away} days, and this server deletes unfetched mail after %{hours} hours. Ask anyone you expected to hear from to write again.", zh: "你已有 %{away} 天没有收信，而该服务器会在 %{hours} 小时后删除未收取的消息。如果在等谁的消息，请让对方重发。" }
warning.away_days: { en: "You were away for %{away} days, and a hub usually deletes unfetched mail after %{days} days. Ask anyone you expected to hear from to write again.", zh: "你已有 %{away} 天没有收信，而服务器通常会在 %{days} 天后删除未收取的消息。如果在等谁的消息，请让对方重发。" }
warning.other_copy: { en: "Another copy of this profile is fetching your mail, so each gets only part of it. Stop using one of them.", zh: "这个账号的另一个副本也在收取消息，两边都只能收到一部分。请停用其中一个。" }
warning.database_missing: { en: "%{path} was missing, so an empty one was started. If you did not mean that, restore a backup with `ocean-chat restore FILE --force`.", zh: "%{path} 不见了，已从空白开始。如果这不是你的本意，请用 `ocean-chat restore 文件 --force` 从备份恢复。" }
warning.old_key_not_revoked: { en: "The new key works, but the old one could not be revoked: %{cause}", zh: "新密钥已生效，但旧密钥未能吊销：%{cause}" }
warning.settings: { en: "%{place}: %{cause}. The default settings are in use until this is corrected.", zh: "%{place}：%{cause}。在改正之前将使用默认设置。" }
error.not_in_groups: {en: "This works only in a conversation with one person.", zh: "这只能在与一个人的对话中使用。"}
error.upgrading: {en: "Upgrading the history: %{done} of %{total} messages. It is safe to stop, and starts again next time.", zh: "正在升级聊天记录：%{done}/%{total} 条消息。可以随时中止，下次会重新开始。"}
error.database_in_use: { en: "it has to be upgraded, but an earlier Ocean Chat still has it open. Close that screen, `listen` or `serve`, and try again.", zh: "需要升级，但旧版 Ocean Chat 仍在使用它。请先关闭那个界面、`listen` 或 `serve`，然后重试。" }
