help.doctor.about: { en: "Check the server, key, files and terminal", zh: "检查服务器、密钥、文件和终端" }
help.backup.about: { en: "Save your profile, history and contacts to one file, encrypted with a passphrase", zh: "把账号、聊天记录和联系人备份到一个文件，并用口令加密" }
help.backup.file: { en: "The file to write, such as chat.backup", zh: "要写入的文件，如 chat.backup" }
help.backup.force: { en: "Replace the file if it exists", zh: "文件已存在时覆盖它" }
help.restore.about: { en: "Put a backup in place", zh: "从备份恢复" }
help.restore.file: { en: "A file made by the backup command", zh: "由 backup 命令生成的文件" }
help.restore.force: { en: "Replace the profile and contacts that are here, keeping a copy", zh: "替换现有的账号和联系人，并保留副本" }
help.restore.keep_roster: { en: "Leave the contacts as they are now", zh: "保留现有的联系人不变" }
help.activate.about: { en: "Let a restored copy go online, in place of the profile that it was made of", zh: "让恢复出的副本上线，取代原来的账号" }
help.skill.about: { en: "Print SKILL.md, which teaches an agent the commands and house rules", zh: "输出 SKILL.md，教智能体使用命令并遵守规矩" }
help.completions.about: { en: "Print a completion script for your shell", zh: "输出 shell 补全脚本" }
help.completions.shell: { en: "Which shell", zh: "shell 的种类" }

backup.done: { en: "Saved to %{path} (%{kb} KB), without encryption.", zh: "已备份到 %{path}（%{kb} KB），没有加密。" }
backup.exists: { en: "%{path} already exists. Choose another name, or add --force to replace it.", zh: "%{path} 已存在。请换一个名字，或加上 --force 覆盖它。" }
backup.not_made: { en: "No backup was made.", zh: "没有生成备份。" }
backup.own_file: { en: "%{path} is part of what is being backed up. Choose another name.", zh: "%{path} 本身就是要备份的文件。请换一个名字。" }
backup.too_much: { en: "the data folder has more than %{most} files or %{depth} levels, at %{path}. Move out what does not belong there.", zh: "数据目录超过了 %{most} 个文件或 %{depth} 层（%{path}）。请把无关的内容移走。" }

restore.done: { en: "Restored to %{folder}. Messages fetched or sent after the backup was made are not in it.", zh: "已恢复到 %{folder}。备份之后收发的消息不在其中。" }
restore.kept: { en: "What was replaced is kept at %{path}", zh: "被替换的内容保存在 %{path}" }
restore.held: { en: "unsent messages in the backup: %{count}. They may have gone out since, so they are held. See `ocean-chat outbox`, then retry or discard each.", zh: "备份中有 %{count} 条未发送的消息。它们之后可能已经发出，所以暂不发送。请用 `ocean-chat outbox` 查看，再逐条重试或丢弃。" }
restore.foreign: { en: "%{path} is not a file made by `ocean-chat backup`. If another program compressed or encrypted it, undo that first. Nothing was changed.", zh: "%{path} 不是 `ocean-chat backup` 生成的文件。如果它被其他程序压缩或加密过，请先还原。没有做任何改动。" }
restore.damaged: { en: "%{path} is damaged or incomplete. Copy it again, or use another backup. Nothing was changed.", zh: "%{path} 已损坏或不完整。请重新复制，或改用其他备份。没有做任何改动。" }
restore.member_changed: { en: "In it, %{name} is not as it was backed up.", zh: "其中的 %{name} 与备份时不同。" }
restore.member_added: { en: "In it, %{name} is not part of what was backed up.", zh: "其中的 %{name} 不属于这份备份。" }
restore.member_missing: { en: "It lacks %{name}.", zh: "其中缺少 %{name}。" }
restore.newer: { en: "%{path} is in a format that this version does not know. Upgrade Ocean Chat. Nothing was changed.", zh: "当前版本不认识 %{path} 的格式。请升级 Ocean Chat。没有做任何改动。" }
restore.in_use: { en: "Ocean Chat is running on this profile. Close its screen, `listen` and hub, then try again. Nothing was changed.", zh: "Ocean Chat 正在使用这个账号。请先关闭界面、`listen` 和服务器，再重试。没有做任何改动。" }
restore.profile_exists: { en: "%{folder} already holds a profile or settings. Add --force to replace them and the contacts (copies are kept), or choose another --data-dir. Nothing was changed.", zh: "%{folder} 中已有账号或设置。加上 --force 可连同联系人一起替换（会保留副本），也可以用 --data-dir 另选目录。没有做任何改动。" }
restore.roster_exists: { en: "the contacts in %{path} differ from the backup's. Add --keep-roster to keep them, or --force to replace them (a copy is kept). Nothing was changed.", zh: "%{path} 中的联系人与备份不同。加上 --keep-roster 保留它们，或加上 --force 替换（会保留副本）。没有做任何改动。" }
restore.not_undone: { en: "The restore could not be undone, so %{folder} is not as it was: %{cause}", zh: "这次恢复无法撤销，%{folder} 已不是原来的样子：%{cause}" }
restore.still_aside: { en: "These earlier files of yours are safe in %{aside}: %{names}. Move them back to %{folder}, in place of any of the same name, or restore again with --force.", zh: "你原来的这些文件完好地保存在 %{aside}：%{names}。请把它们移回 %{folder} 并替换同名文件，或加上 --force 重新恢复。" }
restore.replaces_question: { en: "Does this copy replace the profile that the backup was made of? Two live copies would each get part of your mail.", zh: "这个副本是否取代备份时的那个账号？两个副本同时在线，会各自收走一部分消息。" }
restore.standby: { en: "This is a restored copy, and it stays offline so that it takes no mail from the profile that it was made of. If it replaces that profile, choose “Go online” in the palette or run `ocean-chat activate`.", zh: "这是从备份恢复的副本。为了不收走原账号的消息，它保持离线。如果它要取代原账号，请在命令面板里选择“上线”，或运行 `ocean-chat activate`。" }
restore.go_online: { en: "Go online", zh: "上线" }
restore.activated: { en: "This copy now sends and fetches your mail. Stop using the other.", zh: "现在由这个副本收发消息。请不要再使用另一个。" }
restore.already_active: { en: "This profile is not waiting to go online.", zh: "这个账号本来就可以上线。" }
failure.restored: { en: "held after a restore, since it may already have been sent", zh: "从备份恢复后暂停发送，因为它可能已经发出" }

doctor.check.profile: { en: "Profile", zh: "账号" }
doctor.check.permissions: { en: "Permissions", zh: "权限" }
doctor.check.database: { en: "Database", zh: "数据库" }
doctor.check.outbox: { en: "Outbox", zh: "发件箱" }
doctor.check.roster: { en: "Contacts", zh: "通讯录" }
doctor.check.settings: { en: "Settings", zh: "设置" }
doctor.check.disk: { en: "Disk", zh: "磁盘" }
doctor.check.server: { en: "Server", zh: "服务器" }
doctor.check.key: { en: "Key", zh: "密钥" }
doctor.check.mailbox: { en: "Mailbox", zh: "信箱" }
doctor.check.clock: { en: "Clock", zh: "时钟" }
doctor.check.locale: { en: "Locale", zh: "字符编码" }
doctor.check.size: { en: "Window", zh: "窗口" }
doctor.check.colours: { en: "Colours", zh: "颜色" }
doctor.check.tmux: { en: "tmux", zh: "tmux" }
doctor.check.ssh: { en: "SSH", zh: "SSH" }
doctor.check.log: { en: "Log", zh: "日志" }
doctor.faults: { en: "faults found: %{count}. Each says what to do.", zh: "发现 %{count} 处故障，处理办法见各项说明。" }
doctor.profile_ok: { en: "%{name}, in %{folder}", zh: "%{name}，位于 %{folder}" }
doctor.permissions_ok: { en: "only you can read your files", zh: "只有你能读取这些文件" }
doctor.exposed: { en: "private files are open to other users. Run: chmod -R go-rwx \"%{path}\"", zh: "私密文件对其他用户开放。请运行：chmod -R go-rwx \"%{path}\"" }
doctor.read_only: { en: "nothing can be saved. Run: chmod u+w \"%{path}\"", zh: "无法保存任何内容。请运行：chmod u+w \"%{path}\"" }
doctor.database_ok: { en: "%{name} is sound", zh: "%{name} 完好" }
doctor.rows_damaged: { en: "%{name} has damaged rows (%{counts}). The rest can be read. Check the disk; only an earlier backup has those rows whole.", zh: "%{name} 中有损坏的记录（%{counts}），其余内容可以正常读取。请检查磁盘；只有更早的备份里还有完好的记录。" }
doctor.outbox_ok: { en: "nothing is waiting", zh: "没有待发送的消息" }
doctor.outbox_waiting: { en: "%{queued} queued, %{failed} failed. See `ocean-chat outbox`; `ocean-chat check` sends what is queued.", zh: "%{queued} 条排队中，%{failed} 条发送失败。用 `ocean-chat outbox` 查看；`ocean-chat check` 会发送排队的消息。" }
doctor.outbox_stuck: { en: "%{count} queued, the oldest for %{minutes} minutes. Run `ocean-chat check` to send them or see why not.", zh: "%{count} 条排队中，最早的已等了 %{minutes} 分钟。请运行 `ocean-chat check` 发送或查看原因。" }
doctor.roster_ok: { en: "%{path} is readable", zh: "%{path} 可正常读取" }
doctor.roster_none: { en: "none saved yet", zh: "还没有联系人" }
doctor.settings_ok: { en: "no mistakes", zh: "没有错误" }
doctor.disk_ok: { en: "%{gb} GB free", zh: "剩余 %{gb} GB" }
doctor.disk_low: { en: "only %{mb} MB free. Free some space: on a full disk, mail stays on the server.", zh: "只剩 %{mb} MB。请腾出空间：磁盘满了就收不到新消息。" }
doctor.server_ok: { en: "%{hub} answers", zh: "%{hub} 有响应" }
doctor.key_ok: { en: "accepted", zh: "有效" }
doctor.key_unknown: { en: "could not be checked: %{cause}\nTry again later, or ask whoever runs the server.", zh: "无法验证：%{cause}\n请稍后重试，或联系服务器管理员。" }
doctor.mailbox_ok: { en: "can be read", zh: "可以读取" }
doctor.mailbox_unreadable: { en: "mail for %{address} cannot be read: %{cause}\nIt waits on the server. Try again later, check the address in identity.json, or ask whoever runs the server.", zh: "无法读取发给 %{address} 的消息：%{cause}\n消息仍留在服务器上。请稍后重试、检查 identity.json 中的地址，或联系服务器管理员。" }
doctor.database_missing: { en: "%{path} is missing. Put it back or restore a backup; otherwise the next command that needs it starts an empty one.", zh: "%{path} 不见了。请把它放回或从备份恢复；否则下一条用到它的命令会从空白开始。" }
doctor.hub_lost: { en: "%{path}, which held the hub's accounts and mail, is missing or emptied. Put it back or restore a backup. If you no longer want that hub, move its folder away.", zh: "存有服务器账号和消息的 %{path} 不见了或已被清空。请把它放回或从备份恢复。如果不再需要这个服务器，请把它的目录移走。" }
doctor.clock_ok: { en: "agrees with the server's", zh: "与服务器一致" }
doctor.clock_off: { en: "%{minutes} minutes from the server's, which upsets meeting times. Turn on automatic time on whichever machine is wrong.", zh: "与服务器相差 %{minutes} 分钟，会影响约会时间。请在时间不对的那台机器上开启自动校时。" }
doctor.locale_wrong: { en: "%{locale} is not UTF-8, so Chinese and borders may be garbled. Set LANG (and LC_ALL, if set) to C.UTF-8.", zh: "%{locale} 不是 UTF-8，中文和边框可能显示为乱码。请把 LANG（以及已设置的 LC_ALL）设为 zh_CN.UTF-8。" }
doctor.size_small: { en: "%{columns}×%{rows} is cramped. Enlarge it to 80×24 or more.", zh: "%{columns}×%{rows} 偏小。请放大到至少 80×24。" }
doctor.size_unknown: { en: "this is not a terminal. Commands work; run in a terminal to open the screen.", zh: "当前不是终端。命令可以使用；要打开界面，请在终端中运行。" }
doctor.colours_off: { en: "turned off by NO_COLOR. Unset it for colour.", zh: "已被 NO_COLOR 关闭。取消该变量即可显示颜色。" }
doctor.colours_true: { en: "true colour", zh: "真彩色" }
doctor.colours_few: { en: "16 at most. If your terminal has more, set TERM=xterm-256color.", zh: "最多 16 色。如果终端支持更多颜色，请设置 TERM=xterm-256color。" }
doctor.tmux: { en: "so that only what you see counts as read, put `set -g focus-events on` in ~/.tmux.conf.", zh: "要让只有看到的消息才算已读，请在 ~/.tmux.conf 中加入 `set -g focus-events on`。" }
doctor.ssh: { en: "copying goes through your own terminal. Allow clipboard access (OSC 52) in its settings.", zh: "复制要通过你本地的终端完成。请在它的设置中允许访问剪贴板（OSC 52）。" }
