# What went wrong underneath, as the end of another sentence.
cause.numbered: { en: "%{cause} (os error %{number})", zh: "%{cause}（系统错误 %{number}）" }
cause.system: { en: "the system refused (%{detail})", zh: "系统拒绝了此操作（%{detail}）" }
cause.permission_denied: { en: "permission denied", zh: "没有权限" }
cause.not_found: { en: "no such file or directory", zh: "文件或目录不存在" }
cause.is_a_folder: { en: "it is a directory", zh: "这是一个目录" }
cause.not_a_folder: { en: "a part of the path is not a directory", zh: "路径中有一段不是目录" }
cause.already_exists: { en: "the file exists", zh: "文件已存在" }
cause.bad_file_name: { en: "the file name is too long or not allowed", zh: "文件名太长或不合规定" }
cause.read_only: { en: "the file system is read-only", zh: "文件系统是只读的" }
cause.disk_full: { en: "the disk is full", zh: "磁盘已满" }
cause.file_too_large: { en: "the file is too large", zh: "文件太大" }
cause.busy: { en: "it is in use", zh: "它正被占用" }
cause.cut_off: { en: "the file ends too soon", zh: "文件不完整" }
cause.broken_pipe: { en: "the pipe is closed", zh: "管道已关闭" }
cause.address_in_use: { en: "the address is in use", zh: "地址已被占用" }
cause.address_not_here: { en: "this computer has no such address", zh: "本机没有这个地址" }
cause.connection_refused: { en: "the connection was refused", zh: "连接被拒绝" }
cause.connection_reset: { en: "the connection was reset", zh: "连接被对方重置" }
cause.timed_out: { en: "the connection timed out", zh: "连接超时" }
cause.no_network: { en: "the network is unreachable", zh: "网络不通" }
cause.no_route: { en: "there is no route to the host", zh: "无法到达该主机" }
cause.not_connected: { en: "the name, the proxy or the certificate is at fault (%{detail})", zh: "域名解析、代理或服务器证书有问题（%{detail}）" }
cause.connection_lost: { en: "the connection broke off (%{detail})", zh: "连接中途断开（%{detail}）" }
cause.not_a_number: { en: "a whole number is needed", zh: "需要一个整数" }
cause.number_too_large: { en: "the number is too large", zh: "数字太大" }
cause.number_zero: { en: "it cannot be 0", zh: "不能为 0" }
cause.out_of_range: { en: "%{number} is not in %{range}", zh: "%{number} 不在 %{range} 范围内" }
cause.at: { en: "%{cause} at line %{line} column %{column}", zh: "第 %{line} 行第 %{column} 列：%{cause}" }
cause.bad_syntax: { en: "wrong syntax; check the commas, quotes and brackets", zh: "语法有误，请检查逗号、引号和括号" }
cause.json_syntax: { en: "wrong syntax at line %{line} column %{column}; check the commas, quotes and brackets", zh: "第 %{line} 行第 %{column} 列：语法有误，请检查逗号、引号和括号" }
cause.json_cut_off: { en: "it ends too soon at line %{line} column %{column}", zh: "第 %{line} 行第 %{column} 列：内容不完整" }
cause.json_shape: { en: "a field is missing, unknown or of the wrong type (%{detail})", zh: "有字段缺失、多余或类型不对（%{detail}）" }
cause.yaml_documents: { en: "a file must hold exactly one document; take out --- or split the file", zh: "一个文件只能有一份内容，请去掉 --- 或拆成多个文件" }
cause.not_a_file: { en: "it is not a regular file", zh: "它不是普通文件" }
cause.over_kib: { en: "the file is larger than %{most} KiB", zh: "文件超过了 %{most} KiB" }
cause.over_mb: { en: "it is larger than the limit of %{most} MB", zh: "它超过了 %{most} MB 的上限" }
cause.roster_shape: { en: "it must be an object, with a list as contacts and a number as version", zh: "它应是一个对象，其中 contacts 是列表，version 是数字" }
cause.roster_not_damaged: { en: "it is not damaged, so it was left as it is", zh: "它没有损坏，因此未作改动" }
cause.roster_no_copy: { en: "there is no good copy of it", zh: "没有完好的副本" }
cause.database_unopened: { en: "unable to open database file", zh: "无法打开数据库文件" }
cause.database_read_only: { en: "attempt to write a readonly database", zh: "数据库是只读的" }
cause.not_a_database: { en: "file is not a database", zh: "该文件不是数据库" }
cause.database_newer: { en: "a newer version of ocean-chat wrote this database", zh: "这个数据库由更新版本的 Ocean Chat 写入" }
cause.database_damaged: { en: "the database is damaged", zh: "数据库已损坏" }
cause.database_full: { en: "the database or the disk is full", zh: "数据库或磁盘已满" }
cause.database_failed: { en: "the database failed (%{detail})", zh: "数据库出错（%{detail}）" }
cause.disk_io: { en: "the disk cannot be read or written", zh: "磁盘读写出错" }
cause.needs_number: { en: "it takes a positive whole number, at most %{most}", zh: "应是不超过 %{most} 的正整数" }
cause.needs_list: { en: "it takes a list in square brackets", zh: "应是写在方括号里的列表" }
cause.needs_table: { en: "it is a table, so write its name in square brackets and its settings beneath", zh: "它是一个表，请把名称写在方括号里，各项设置写在下面" }

encoding.not_utf8: { en: "%{cause}; save it as UTF-8", zh: "%{cause}，请保存为 UTF-8" }
encoding.broken: { en: "%{cause}. Save it again as UTF-8, or name its encoding with --encoding.", zh: "%{cause}。请重新保存为 UTF-8，或用 --encoding 指定编码。" }
encoding.read_as: { en: "Read as %{encoding}. If the text looks wrong, save the file as UTF-8 or name its encoding with --encoding.", zh: "已按 %{encoding} 编码读取。如果出现乱码，请把文件另存为 UTF-8，或用 --encoding 指定编码。" }
encoding.read_as_briefly: { en: "read as %{encoding}", zh: "按 %{encoding} 编码读取" }
encoding.notes: { en: "%{count} notes, such as %{path}, were read as %{encoding}. If their text looks wrong, save them as UTF-8.", zh: "%{path} 等 %{count} 篇笔记已按 %{encoding} 编码读取。如果出现乱码，请把它们另存为 UTF-8。" }
encoding.notes_one: { en: "%{count} note, %{path}, was read as %{encoding}. If its text looks wrong, save it as UTF-8.", zh: "有 %{count} 篇笔记（%{path}）已按 %{encoding} 编码读取。如果出现乱码，请把它另存为 UTF-8。" }
encoding.unknown: { en: "no encoding has this name. Try utf-8, gbk, big5, shift_jis, windows-1252 or utf-16le", zh: "没有这种编码。可以用 utf-8、gbk、big5、shift_jis、windows-1252 或 utf-16le" }
encoding.program: { en: "the program's output is not UTF-8 (%{cause}). Make it print UTF-8; for Python, set PYTHONUTF8=1", zh: "程序的输出不是 UTF-8（%{cause}）。请让它输出 UTF-8；Python 可设置 PYTHONUTF8=1" }
