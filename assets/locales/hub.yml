hub.database_missing: { en: "the hub's database, %{path}, is missing.", zh: "服务器的数据库 %{path} 不见了。" }
hub.database_emptied: { en: "the hub's database, %{path}, has been emptied.", zh: "服务器的数据库 %{path} 已被清空。" }
hub.database_cut_short: { en: "the hub's database, %{path}, has been cut short.", zh: "服务器的数据库 %{path} 已被截断。" }
hub.database_lost: { en: "%{cause} It held the accounts and their mail, so the hub has not started. Put the file back, or restore a backup. For a new hub, where everyone must register again, move its folder away or name another --data-dir.", zh: "%{cause}其中存有账号和消息，因此服务器没有启动。请放回该文件，或从备份恢复。如要新建服务器（所有人都需重新注册），请把它的目录移走，或另选一个 --data-dir。" }
hub.at_line: { en: "line %{line}: %{cause}", zh: "第 %{line} 行：%{cause}" }
hub.not_toml: { en: "write name = value with plain punctuation, and set each name once", zh: "应写成 名称 = 值，使用英文标点，且每项只设置一次" }
hub.needs_number: { en: "%{name} needs a whole number from %{min} to %{max}", zh: "%{name} 应是 %{min} 到 %{max} 之间的整数" }
hub.needs_header: { en: "%{name} needs the name of an HTTP header, such as \"X-Forwarded-For\"", zh: "%{name} 应是 HTTP 头的名称，如 \"X-Forwarded-For\"" }
hub.needs_words: { en: "%{name} needs a list of quoted words in square brackets", zh: "%{name} 应是写在方括号里的列表，每个词都带引号" }
hub.needs_text: { en: "%{name} needs text in quotes", zh: "%{name} 应是带引号的文字" }
hub.not_a_database_url: { en: "the database must be a URL such as postgres://USER:PASSWORD@HOST/DATABASE. For SQLite, name none.", zh: "数据库应写成 postgres://用户:密码@主机/数据库名 这样的 URL。使用 SQLite 则不必填写。" }
hub.bad_database_url: { en: "the database's URL cannot be read: %{cause}. Correct it, and percent-encode any @, ? or % in the password.", zh: "无法解析数据库的 URL：%{cause}。请改正，密码中的 @、? 和 % 须用百分号编码。" }
hub.bad_sslmode: { en: "sslmode in the database's URL is not known. Use verify-full, or disable on a network that you trust.", zh: "数据库 URL 中的 sslmode 无法识别。请用 verify-full；网络可信时可用 disable。" }
hub.bad_sslrootcert: { en: "sslrootcert, %{path}, cannot be used: %{cause}. Name the PEM file of the server's certificate or of its authority.", zh: "无法使用 sslrootcert 指定的 %{path}：%{cause}。请指定服务器证书或其签发机构的 PEM 文件。" }
hub.unescaped_url: { en: "the database's URL has an @ out of place. In a password or a parameter, write @ as %40 and ? as %3F, or put the password in PGPASSWORD.", zh: "数据库的 URL 里有位置不对的 @。密码或参数中的 @ 应写成 %40，? 应写成 %3F；也可以把密码放在 PGPASSWORD 里。" }
hub.postgres_failed: { en: "the hub cannot use PostgreSQL at %{place}: %{cause}. %{advice}", zh: "服务器无法使用 %{place} 上的 PostgreSQL：%{cause}。%{advice}" }
hub.advice_network: { en: "Check that it runs there and takes writes, and the URL's password and sslmode.", zh: "请确认它在该地址运行且可写入，并检查 URL 中的密码和 sslmode。" }
hub.advice_login: { en: "Check the URL's user, password and database. Write a % in the password as %25.", zh: "请检查 URL 中的用户、密码和数据库名。密码中的 % 应写成 %25。" }
hub.advice_ownership: { en: "Make the URL's user the owner of the database, and of all in its schema ocean_chat.", zh: "请让 URL 中的用户成为该数据库及其 ocean_chat 模式下所有对象的属主。" }
hub.advice_tls: { en: "Name the server's certificate, or its authority's, with sslrootcert=FILE in the URL. It must be of version 3, with the host as a subjectAltName.", zh: "请在 URL 中用 sslrootcert=文件 指定服务器或其签发机构的证书。证书须为第 3 版，且 subjectAltName 中含有该主机名。" }
hub.advice_encoding: { en: "Make one with `createdb --encoding UTF8 --template template0`.", zh: "请用 `createdb --encoding UTF8 --template template0` 新建一个。" }
hub.advice_upgrade: { en: "Upgrade this hub.", zh: "请升级这个服务器。" }
hub.advice_server_log: { en: "PostgreSQL's own log may say more.", zh: "PostgreSQL 自己的日志里可能有更多信息。" }
hub.older: { en: "the hub in %{place} was last run by an older version, so nothing was done. Start it with this version first.", zh: "%{place} 里的服务器上次是用旧版本运行的，因此没有执行任何操作。请先用当前版本启动它。" }
hub.already_moved: { en: "this hub has already moved to PostgreSQL. If that failed, delete %{path} and try again.", zh: "这个服务器已经迁移到 PostgreSQL。如果那次没有成功，请删除 %{path} 后重试。" }
hub.removing_oneself: { en: "That is the profile in this data folder, which will no longer be able to send or receive.", zh: "这正是本数据目录里的账号，移除后它将无法收发消息。" }
hub.no_hub_there: { en: "%{place} holds no hub. Check --database and --data-dir. A new hub is made by starting `ocean-chat hub`.", zh: "%{place} 里没有服务器的数据。请检查 --database 和 --data-dir。新的服务器要先用 `ocean-chat hub` 启动。" }
hub.not_migrated: { en: "%{place} is empty, and this data folder holds a hub. Move it there with `ocean-chat hub migrate`, or use another --data-dir for a new hub.", zh: "%{place} 是空的，而这个数据目录里已有一个服务器。请用 `ocean-chat hub migrate` 迁移过去；要新建服务器，请换一个 --data-dir。" }
hub.on_postgres: { en: "this hub keeps its data in PostgreSQL. Name that database with --database, or as `database` in hub.toml. To use SQLite here instead, delete %{path}.", zh: "这个服务器的数据保存在 PostgreSQL 里。请用 --database 或 hub.toml 里的 `database` 指定该数据库。若要改用 SQLite，请删除 %{path}。" }
hub.postgres_emptied: { en: "%{place} is empty, though this hub has kept its data in PostgreSQL. Check the URL, or restore a backup. For a new hub, or to try a failed move again, delete %{path}.", zh: "%{place} 是空的，但这个服务器的数据原本保存在 PostgreSQL 里。请检查 URL，或从备份恢复。若要新建服务器或重试失败的迁移，请删除 %{path}。" }
hub.no_database_given: { en: "name the PostgreSQL database to move to, with --database postgres://USER:PASSWORD@HOST/DATABASE.", zh: "请用 --database postgres://用户:密码@主机/数据库名 指定要迁往的 PostgreSQL 数据库。" }
hub.stop_to_migrate: { en: "the hub is running, so nothing was moved. Stop it first, and any Ocean Chat that hosts it.", zh: "服务器正在运行，因此没有迁移任何数据。请先停止它，以及托管它的 Ocean Chat。" }
hub.occupied: { en: "%{place} already holds a hub, so nothing was moved. Name an empty database.", zh: "%{place} 里已有一个服务器，因此没有迁移任何数据。请指定一个空数据库。" }
hub.migrated: { en: "Moved to PostgreSQL: agents %{agents}, waiting messages %{messages}, files %{files}.\nStart the hub with the same --database, or set `database` in hub.toml. Members need change nothing.", zh: "已迁移到 PostgreSQL：%{agents} 个账号、%{messages} 条待取消息、%{files} 个文件。\n请用同一个 --database 启动服务器，或在 hub.toml 里设置 `database`。成员无需任何改动。" }
hub.no_agents: { en: "Nobody has registered on this hub.", zh: "还没有人在这个服务器上注册。" }
hub.agent_use: { en: "sent %{sent}, waiting %{waiting}, holds %{held}", zh: "已发 %{sent}，待取 %{waiting}，占用 %{held}" }
hub.invited_by: { en: "invited by %{id}", zh: "由 %{id} 邀请" }
hub.no_such_agent: { en: "no single agent on this hub has an id or address that starts with “%{name}”. `ocean-chat hub agents` lists them.", zh: "这个服务器上没有唯一一个编号或地址以“%{name}”开头的账号。可用 `ocean-chat hub agents` 查看列表。" }
hub.remove_question: { en: "This removes %{id} for good, with its keys, its addresses and the mail that waits for it (%{waiting}).", zh: "这将永久移除 %{id}，连同它的密钥、地址和 %{waiting} 条待取消息。" }
hub.purge_question: { en: "This removes %{id} for good, with its keys, its addresses, the mail that waits for it (%{waiting}), and the unfetched mail and the files that it has sent.", zh: "这将永久移除 %{id}，连同它的密钥、地址、%{waiting} 条待取消息，以及它发出但未被取走的消息和它的文件。" }
hub.removed: { en: "Removed %{id}.", zh: "已移除 %{id}。" }
hub.invitation_use: { en: "For %{days} days, anyone can register with: ocean-chat setup --hub ADDRESS --invitation %{code}", zh: "%{days} 天内，任何人都可以这样注册：ocean-chat setup --hub 地址 --invitation %{code}" }
hub.invitation_required: { en: "%{hub} takes only those who are invited. Ask a member for an invitation, and paste it into the welcome screen or pass it to `ocean-chat join`.", zh: "%{hub} 只接受受邀者注册。请向成员索取邀请，粘贴到欢迎界面，或交给 `ocean-chat join`。" }
hub.invitation_refused: { en: "%{hub} no longer takes this invitation: it has expired or was withdrawn. Ask for a new one.", zh: "%{hub} 不再接受这份邀请：它已过期或被撤回。请索取新的邀请。" }
hub.not_an_invitation_code: { en: "--invitation takes the 40 characters that `ocean-chat hub invite` prints. Pass a member's invitation to `ocean-chat join`.", zh: "--invitation 应是 `ocean-chat hub invite` 打印的 40 个字符。成员发来的邀请请交给 `ocean-chat join`。" }
help.setup.invitation: { en: "The code from the hub's operator, for a hub that takes only the invited", zh: "服务器管理者给的邀请码，用于只接受受邀者的服务器" }
help.hub.database: { en: "A postgres:// URL, for hubs that share one database [env: OCEAN_CHAT_HUB_DATABASE] [default: SQLite]", zh: "postgres:// URL，供多个服务器共用一个数据库［环境变量：OCEAN_CHAT_HUB_DATABASE］［默认：SQLite］" }
help.hub.agents.about: { en: "List the agents that have registered", zh: "列出已注册的账号" }
help.hub.remove.about: { en: "Remove an agent for good", zh: "永久移除一个账号" }
help.hub.remove.agent: { en: "The start of its id, or of one of its addresses", zh: "它的编号或任一地址的开头" }
help.hub.remove.purge: { en: "Also delete the unfetched mail and the files that it has sent", zh: "同时删除它发出但未被取走的消息和它的文件" }
help.hub.invite.about: { en: "Print a code that lets someone register", zh: "生成一个用于注册的邀请码" }
help.hub.migrate.about: { en: "Move a stopped hub from SQLite to PostgreSQL", zh: "把已停止的服务器从 SQLite 迁移到 PostgreSQL" }
