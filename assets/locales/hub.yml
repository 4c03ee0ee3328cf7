hub.database_missing: { en: "the hub's database, %{path}, is missing.", zh: "服务器的数据库 %{path} 不见了。" }
hub.database_emptied: { en: "the hub's database, %{path}, has been emptied.", zh: "服务器的数据库 %{path} 已被清空。" }
hub.database_cut_short: { en: "the hub's database, %{path}, has been cut short.", zh: "服务器的数据库 %{path} 已被截断。" }
hub.database_lost: { en: "%{cause} It held the accounts and their mail, so the hub has not started. Put the file back, or restore a backup. For a new hub, where everyone must register again, move its folder away or name another --data-dir.", zh: "%{cause}其中存有账号和消息，因此服务器没有启动。请放回该文件，或从备份恢复。如要新建服务器（所有人都需重新注册），请把它的目录移走，或另选一个 --data-dir。" }
