help.backup.passphrase_file: { en: "Encrypt with the passphrase in this file, instead of asking for one", zh: "用这个文件中的口令加密，不再询问" }
help.backup.no_encryption: { en: "Write a plain tar archive, in which anyone can read your keys", zh: "写成不加密的 tar 文件，任何人都能从中读到你的密钥" }
help.restore.passphrase_file: { en: "Decrypt with the passphrase in this file, instead of asking for it", zh: "用这个文件中的口令解密，不再询问" }

passphrase.choose: { en: "Choose a passphrase to encrypt the backup. Nobody can restore it without that, so keep it safe.", zh: "请设置一个口令来加密备份。没有口令谁也无法恢复，请妥善保管。" }
passphrase.prompt: { en: "Passphrase:", zh: "口令：" }
passphrase.repeat: { en: "Type it again:", zh: "再输入一次：" }
passphrase.differs: { en: "The two do not match.", zh: "两次输入不一致。" }
passphrase.needed_to_encrypt: { en: "The passphrase cannot be empty. For a backup without one, press Ctrl-C and add --no-encryption.", zh: "口令不能为空。如果不想加密，请按 Ctrl-C，再加上 --no-encryption。" }
passphrase.try_again: { en: "That passphrase is wrong. Try again.", zh: "口令不对，请重试。" }
passphrase.cannot_ask: { en: "cannot read a passphrase from the terminal (%{cause}). Pass it with --passphrase-file PATH.", zh: "无法从终端读取口令（%{cause}）。请用 --passphrase-file 路径 提供。" }
passphrase.in_file: { en: "%{path} cannot be used as a passphrase file: %{cause}", zh: "%{path} 不能用作口令文件：%{cause}" }
passphrase.empty: { en: "the passphrase is empty. Give one line of text.", zh: "口令是空的。请提供一行文字。" }
passphrase.not_one_line: { en: "it has several lines, a tab or another control character. Save the passphrase alone on one line, as UTF-8.", zh: "其中有多行内容、制表符或其他控制字符。请只写一行口令，并保存为 UTF-8。" }
passphrase.file_too_large: { en: "it is larger than %{most} KB. Save the passphrase alone on one line.", zh: "它超过了 %{most} KB。请只写一行口令。" }

backup.done_encrypted: { en: "Saved to %{path} (%{kb} KB), encrypted with your passphrase.", zh: "已备份到 %{path}（%{kb} KB），并已用你的口令加密。" }
backup.unencrypted: { en: "%{path} is unencrypted and holds your keys and messages. Keep it private, or encrypt with --passphrase-file PATH.", zh: "%{path} 没有加密，其中有你的密钥和消息。请妥善保管，或用 --passphrase-file 路径 加密。" }
backup.over_passphrase: { en: "%{path} is the passphrase file, without which the backup could not be restored. Choose another name.", zh: "%{path} 是口令文件，没有它就无法恢复备份。请换一个名字。" }
restore.needs_passphrase: { en: "%{path} is encrypted. Pass its passphrase with --passphrase-file PATH, or run this on a terminal. Nothing was changed.", zh: "%{path} 已加密。请用 --passphrase-file 路径 提供口令，或在终端中运行。没有做任何改动。" }
restore.wrong_passphrase: { en: "wrong passphrase for %{path}. Use the one that this backup was made with. Nothing was changed.", zh: "%{path} 的口令不对。请使用生成这份备份时的口令。没有做任何改动。" }
restore.absurd_cost: { en: "%{path} has key settings that no backup of ours has, and could take too much memory or time to open. Use another backup. Nothing was changed.", zh: "%{path} 的密钥参数不是本程序会使用的，打开它可能耗费过多内存或时间。请改用其他备份。没有做任何改动。" }
restore.passphrase_unused: { en: "%{path} is not encrypted, so the passphrase was not used.", zh: "%{path} 没有加密，因此没有用到口令。" }
