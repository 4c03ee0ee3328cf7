names.none: { en: "No names are waiting.", zh: "没有待确认的名字。" }
names.off: { en: "Looking for names is off. Set autoDiscovery.enabled to true in the roster to turn it on.", zh: "人名发现已关闭。把通讯录文件中的 autoDiscovery.enabled 设为 true 即可开启。" }
names.not_pending: { en: "%{name} is not waiting for review. `ocean-chat pending` lists the names that are.", zh: "「%{name}」不在待确认名单中。运行 `ocean-chat pending` 查看名单。" }
names.added: { en: "Added %{name}, with no address yet", zh: "已添加 %{name}，暂无地址" }
names.aliased: { en: "%{alias} is now an alias of %{name}", zh: "已把「%{alias}」设为 %{name} 的别名" }
names.ignored: { en: "%{name} will not be suggested again", zh: "以后不再提示「%{name}」" }
names.too_large: { en: "%{path} is larger than %{most} MB. Split it and scan each part.", zh: "%{path} 超过 %{most} MB，请拆分后逐个扫描。" }
names.damaged: { en: "line %{line}: some bytes are not %{encoding}, so a name there may be missed. Save the file as UTF-8, or name its encoding with --encoding.", zh: "第 %{line} 行：有些字节不是 %{encoding} 编码，此处的人名可能漏掉。请把文件另存为 UTF-8，或用 --encoding 指定编码。" }
names.more_damaged: { en: "and %{count} more such lines", zh: "另有 %{count} 行也是如此" }
names.more_damaged_one: { en: "and %{count} more such line", zh: "另有 %{count} 行也是如此" }
names.not_text: { en: "%{path} is not a text file. Save it as plain text and scan that.", zh: "%{path} 不是文本文件，请另存为纯文本后再扫描。" }
names.title: { en: "Someone you know?", zh: "你认识这个人吗？" }
names.mentions: { en: "%{name} · mentions: %{count}", zh: "%{name} · 被提到 %{count} 次" }
names.add: { en: "Add to contacts", zh: "加入通讯录" }
names.ignore: { en: "Ignore for good", zh: "不再提示" }

help.pending.about: { en: "List the names that keep coming up in conversations", zh: "列出聊天中反复出现、等待确认的人名" }
help.pending.approve.about: { en: "Make a pending name a contact", zh: "把待确认的名字加入通讯录" }
help.pending.approve.name: { en: "The name as it is listed", zh: "名单中的名字" }
help.pending.alias.about: { en: "Make a pending name an alias of a contact", zh: "把待确认的名字设为某位联系人的别名" }
help.pending.alias.name: { en: "The name as it is listed, in quotes if it has a space", zh: "名单中的名字，含空格时请加引号" }
help.pending.alias.who: { en: "The contact whom it means", zh: "这个名字所指的联系人" }
help.pending.reject.about: { en: "Ignore a pending name for good", zh: "不再提示某个名字" }
help.pending.reject.name: { en: "The name as it is listed", zh: "名单中的名字" }
help.pending.scan.about: { en: "Print the names in each line of a file, and count them", zh: "输出文件每一行中的人名，并计入提及次数" }
help.pending.scan.file: { en: "A text file", zh: "文本文件" }
help.pending.scan.dry_run: { en: "Count nothing", zh: "只输出，不计数" }
