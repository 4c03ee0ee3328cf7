hub.database_missing: { en: "the hub's database, %{path}, is missing.", zh: "服务器的数据库 %{path} 不见了。" }
hub.database_emptied: { en: "the hub's database, %{path}, has been emptied.", zh: "服务器的数据库 %{path} 已被清空。" }
hub.database_cut_short: { en: "the hub's database, %{path}, has been cut short.", zh: "服务器的数据库 %{path} 已被截断。" }
hub.database_lost: { en: "%{cause} It held the accounts and their mail, so the hub has not started. Put the file back, or restore a backup. For a new hub, where everyone must register again, move its folder away or name another --data-dir.", zh: "%{cause}其中存有账号和消息，因此服务器没有启动。请放回该文件，或从备份恢复。如要新建服务器（所有人都需重新注册），请把它的目录移走，或另选一个 --data-dir。" }
hub.at_line: { en: "line %{line}: %{cause}", zh: "第 %{line} 行：%{cause}" }
hub.not_toml: { en: "write name = value with plain punctuation, and set each name once", zh: "应写成 名称 = 值，使用英文标点，且每项只设置一次" }
hub.needs_number: { en: "%{name} needs a whole number from %{min} to %{max}", zh: "%{name} 应是 %{min} 到 %{max} 之间的整数" }
hub.needs_header: { en: "%{name} needs the name of an HTTP header, such as \"X-Forwarded-For\"", zh: "%{name} 应是 HTTP 头的名称，如 \"X-Forwarded-For\"" }
hub.needs_words: { en: "%{name} needs a list of quoted words in square brackets", zh: "%{name} 应是写在方括号里的列表，每个词都带引号" }
