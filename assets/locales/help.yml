help.about: { en: "A terminal chat client for OceanBus. With no command it opens the screen.", zh: "OceanBus 终端聊天客户端。不带命令运行即打开界面。" }
help.data_dir: { en: "The profile's folder [env: OCEAN_CHAT_DIR]", zh: "账号的数据目录［环境变量：OCEAN_CHAT_DIR］" }
help.roster: { en: "The shared contacts file [env: OCEANBUS_ROSTER] [default: ~/.oceanbus/roster.json]", zh: "共享通讯录文件［环境变量：OCEANBUS_ROSTER］［默认：~/.oceanbus/roster.json］" }
help.lang: { en: "The language, instead of the system's", zh: "界面语言，默认跟随系统" }
help.json: { en: "Print the result as JSON", zh: "以 JSON 输出结果" }
help.yes: { en: "Ask no questions", zh: "不再询问" }

help.any.who: { en: "A name, alias, id or OpenID; id:X forces the id", zh: "名字、别名、编号或 OpenID；id:X 表示按编号查找" }
help.any.party: { en: "A person's name, alias, id or OpenID, or a group's name or id", zh: "联系人的名字、别名、编号或 OpenID，或群的名字、编号" }
help.any.text: { en: "The words to send, or - to read standard input", zh: "要发送的内容；写 - 则从标准输入读取" }
help.any.id: { en: "The id, or any unique part of it", zh: "编号，或其中能唯一确定它的一部分" }
help.any.with: { en: "Whose thread, when two people use the same id", zh: "多人使用同一编号时，指明是谁的话题" }
help.any.reader: { en: "Read as a named agent with its own position, leaving the unread marks alone [default: OCEAN_CHAT_AGENT]", zh: "以指定的读取者身份阅读：单独记录进度，不改变未读标记［默认：OCEAN_CHAT_AGENT］" }

help.setup.about: { en: "Register a new profile, or print the one that exists", zh: "注册新账号；已有账号则只显示它" }
help.setup.name: { en: "Your name", zh: "你的名字" }
help.setup.hub: { en: "The server [env: OCEANBUS_BASE_URL] [default: the public OceanBus]", zh: "服务器［环境变量：OCEANBUS_BASE_URL］［默认：公共 OceanBus］" }
help.setup.fingerprint: { en: "The fingerprint that the hub must show [default: the first that it shows]", zh: "服务器必须出示的证书指纹［默认：它首次出示的指纹］" }
help.certificate.about: { en: "Show the hub's fingerprint, or accept a new one", zh: "查看服务器的证书指纹，或接受新的指纹" }
help.certificate.accept: { en: "Trust this fingerprint from now on. Get it from whoever runs the hub", zh: "今后信任这个指纹。请向服务器的管理者索取" }
help.whoami.about: { en: "Show your name, address and server", zh: "显示你的名字、地址和服务器" }
help.openid.about: { en: "Print your address alone", zh: "只输出你的地址" }
help.renew-key.about: { en: "Replace your API key and revoke the old one", zh: "更换 API 密钥并吊销旧密钥" }

help.add.about: { en: "Add a contact", zh: "添加联系人" }
help.add.name: { en: "What you call them", zh: "你对对方的称呼" }
help.add.openid: { en: "Their address", zh: "对方的地址" }
help.add.tags: { en: "Tags, separated by commas", zh: "标签，用逗号分隔" }
help.add.notes: { en: "A note about them", zh: "备注" }
help.add.new: { en: "Add a new person even if one looks the same", zh: "即使有相似的联系人也新建" }
help.add.to: { en: "Add the address, tags and note to this contact instead", zh: "把地址、标签和备注并入这位联系人" }
help.contacts.about: { en: "List or search your contacts", zh: "列出或搜索联系人" }
help.contacts.query: { en: "Words to look for", zh: "要查找的词" }
help.restore-roster.about: { en: "Put back lost contacts, or the last good copy of an unreadable roster", zh: "找回丢失的联系人，或用完好的副本替换无法读取的通讯录" }
help.verify.about: { en: "Show the safety number of a conversation, or decide about someone's key", zh: "显示会话的安全码，或对某人的密钥做出决定" }
help.verify.confirm: { en: "Note that their safety number is the same as yours", zh: "记下双方的安全码一致" }
help.verify.accept_new_key: { en: "Accept their changed key, and send what waits", zh: "接受对方的新密钥，并发出等待中的消息" }
help.verify.allow_clear: { en: "Send them unencrypted text, for a client without encryption", zh: "改为向对方发送明文，用于不支持加密的客户端" }
help.block.about: { en: "Have the server refuse someone's messages", zh: "让服务器拒收某人的消息" }
help.unblock.about: { en: "Accept someone's messages again", zh: "重新接收某人的消息" }

help.send.about: { en: "Send a message, in the person's latest active thread if there is one", zh: "发送消息；如有进行中的话题，则发到最近的那个" }
help.send.no_thread: { en: "Write outside threads", zh: "在话题之外发送" }
help.send.from: { en: "Sign a message outside threads with this name", zh: "为话题之外的消息署上这个名字" }
help.send.raw: { en: "Send the text exactly as given, even if it reads as a protocol message", zh: "原样发送，即使内容会被当作协议消息" }
help.send.protocol: { en: "Send TEXT as the structured JSON of this protocol", zh: "把 TEXT 作为该协议的 structured JSON 发送" }
help.send.key: { en: "Send once, however often this is repeated with the same key within a day", zh: "一天之内用同一个键重复运行，也只发送一次" }
help.send.reply_to: { en: "Answer the message with this id, in its thread", zh: "回复这个编号的消息，并发到它所在的话题" }
help.any.message: { en: "The message's id as `history` shows it, or any unique part", zh: "`history` 显示的消息编号，或其中能唯一确定它的一部分" }
help.edit.about: { en: "Change the words of one of your messages, for everyone", zh: "修改你发出的一条消息，所有人都会看到修改" }
help.edit.text: { en: "The new words, or - to read standard input", zh: "新的内容；写 - 则从标准输入读取" }
help.delete.about: { en: "Delete one of your messages for everyone, or any message for yourself", zh: "为所有人删除你的一条消息，或只为自己删除任意消息" }
help.delete.for_me: { en: "Delete it here alone, and tell nobody", zh: "只在本机删除，不通知任何人" }
help.react.about: { en: "React to a message with an emoji", zh: "用表情回应一条消息" }
help.react.emoji: { en: "An emoji, or a short code such as :tada:", zh: "一个表情，或 :tada: 这样的简码" }
help.react.remove: { en: "Take the reaction back", zh: "撤回这个回应" }
help.forward.about: { en: "Send a message on to someone else, without its author's name", zh: "把一条消息转发给别人，不带原作者的名字" }
help.receipts.about: { en: "Show who has one of your messages, and who has read it", zh: "查看你的一条消息谁已收到、谁已读" }
help.disappear.about: { en: "Make new messages in a conversation disappear, for everyone in it", zh: "让对话中的新消息到时自动消失，对所有人生效" }
help.disappear.duration: { en: "Such as 30s, 5m, 1h, 7d or 4w; or off", zh: "如 30s、5m、1h、7d 或 4w；off 表示关闭" }
help.set-name.about: { en: "Change your own name, and tell those you write to", zh: "修改你自己的名字，并通知与你往来的人" }
help.set-name.name: { en: "Your new name", zh: "你的新名字" }
help.check.about: { en: "Send the outbox, fetch mail, print what is unread and mark it read", zh: "发出待发消息、收取新消息、输出未读消息并标为已读" }
help.check.silent_if_empty: { en: "Print nothing when there is no mail", zh: "没有新消息时不输出任何内容" }
help.check.peek: { en: "Print the mail, and count none of it as read. `ack` does that", zh: "只输出消息，不计为已读；之后用 `ack` 确认" }
help.ack.about: { en: "Move a reader past a message, and past all that came before it", zh: "确认读取者已处理某条消息及其之前的所有消息" }
help.ack.message: { en: "The message's id as `check --peek` has printed it, or any unique part", zh: "`check --peek` 输出的消息编号，或其中能唯一确定它的一部分" }
help.ack.reader: { en: "The reader that has dealt with it [default: OCEAN_CHAT_AGENT]", zh: "处理了它的读取者［默认：OCEAN_CHAT_AGENT］" }
help.readers.about: { en: "List the names under which programs read mail", zh: "列出程序读取消息所用的名称" }
help.readers.list.about: { en: "List the readers, and how much mail waits for each", zh: "列出读取者及各自待读的消息数" }
help.readers.remove.about: { en: "Forget a reader and its position", zh: "移除一个读取者及其进度" }
help.readers.remove.name: { en: "The reader's name", zh: "读取者的名称" }
help.listen.about: { en: "Print messages as they arrive", zh: "持续输出收到的消息" }
help.history.about: { en: "Print your messages with a person or group, oldest first", zh: "按时间顺序输出与某人或某个群的消息" }
help.history.limit: { en: "How many of the latest", zh: "最近多少条" }
help.history.around: { en: "Those around this message or search hit: 11 unless --limit is given. WHO may be left out", zh: "这条消息或搜索结果前后的消息，未给 --limit 时为 11 条；可以省略 WHO" }
help.history.all: { en: "All of them", zh: "全部消息" }
help.history.export: { en: "Write all of them to a file: Markdown for .md, JSON Lines for .jsonl", zh: "把全部消息写入文件：.md 为 Markdown，.jsonl 为 JSON Lines" }
help.history.force: { en: "Replace the file if it exists", zh: "文件已存在时覆盖它" }
help.outbox.about: { en: "List the messages that are queued or have failed", zh: "列出等待发送或发送失败的消息" }
help.outbox.retry.about: { en: "Try an unsent message again", zh: "重新发送一条未发出的消息" }
help.outbox.discard.about: { en: "Drop an unsent message", zh: "丢弃一条未发出的消息" }

help.thread.about: { en: "Start, answer, list and resolve threads", zh: "发起、回复、列出和解决话题" }
help.thread.create.about: { en: "Start a thread", zh: "发起话题" }
help.thread.create.subject: { en: "What it is about", zh: "主题" }
help.thread.create.payload: { en: "A JSON object that goes with it", zh: "随附的 JSON 对象" }
help.thread.reply.about: { en: "Reply in a thread, reopening it if it is resolved", zh: "在话题中回复；已解决的话题会重新打开" }
help.thread.list.about: { en: "List all threads, resolved ones too", zh: "列出所有话题，包括已解决的" }
help.thread.show.about: { en: "Print a thread with its payload and messages", zh: "输出话题及其附加数据和消息" }
help.thread.resolve.about: { en: "Mark a thread resolved, on both sides", zh: "在双方都把话题标为已解决" }
help.thread.reopen.about: { en: "Make a resolved thread active again", zh: "重新打开已解决的话题" }

help.any.deal: { en: "The deal's id, or any unique part of it", zh: "交易编号，或其中能唯一确定它的一部分" }
help.any.encoding: { en: "The file's encoding, such as gbk or utf-16le. Without this it is detected", zh: "文件的编码，例如 gbk 或 utf-16le。不指定时自动识别" }
help.market.about: { en: "Sell, buy and post bounties, and let the client haggle within your limits", zh: "买卖商品、发布悬赏，让客户端在你的底线内代为议价" }
help.market.post.about: { en: "Publish something that you offer or want", zh: "发布出售或求购信息" }
help.market.post.kind: { en: "offer to sell, wanted for a bounty", zh: "offer 为出售，wanted 为求购（悬赏）" }
help.market.post.title: { en: "What it is, in a few words", zh: "标题" }
help.market.post.description: { en: "The details", zh: "详细说明" }
help.market.post.price: { en: "In whole units, such as 80 or 79.50, or a range such as 80-100", zh: "价格，以元为单位，如 80 或 79.50；也可以是区间，如 80-100" }
help.market.post.conditions: { en: "What a wanted listing will not do without, such as an invoice; it may be repeated", zh: "求购的硬性条件，例如“有发票”；可多次给出" }
help.market.post.currency: { en: "A code of three letters [default: CNY]", zh: "三个字母的货币代码［默认：CNY］" }
help.market.post.delivery: { en: "The ways of delivery, separated by commas", zh: "交付方式，可多选，用逗号分隔" }
help.market.post.region: { en: "Needed for offline: a district, not an address", zh: "当面交付时必填：写到区即可，不要写详细地址" }
help.market.post.quantity: { en: "How many, or unlimited for a service [default: 1]", zh: "数量；服务类可写 unlimited 表示不限［默认：1］" }
help.market.listings.about: { en: "List what you have published", zh: "列出你发布的信息" }
help.market.unlist.about: { en: "Take one of your listings down", zh: "下架一条你发布的信息" }
help.market.search.about: { en: "Search other people's offers and bounties", zh: "搜索别人的出售和求购信息" }
help.market.search.words: { en: "What to look for; leave it out to see everything", zh: "关键词；不填则列出全部" }
help.market.search.kind: { en: "Only offers, or only bounties", zh: "只看出售，或只看求购" }
help.market.mandate.about: { en: "Let the client haggle within your limits", zh: "委托客户端在你的底线内议价" }
help.market.mandate.listings: { en: "Your own listing or someone else's; a buyer may give several, the best first, and buys one", zh: "你自己或别人发布的信息；买家可给出多条，最中意的放在最前，只会买下其中一件" }
help.market.mandate.limit_price: { en: "The most that you would pay, or the least that you would take", zh: "底价：买家的最高出价，或卖家的最低售价" }
help.market.mandate.open_price: { en: "The price to open with", zh: "开价" }
help.market.mandate.limit_days: { en: "The most days that you would wait, or the fewest that you need [default: 14 for a buyer, 1 for a seller]", zh: "买家最多能等的天数，或卖家最少需要的天数［默认：买家 14，卖家 1］" }
help.market.mandate.delivery: { en: "The ways of delivery that you accept, the best first", zh: "可接受的交付方式，最想要的放在最前" }
help.market.mandate.payment: { en: "Accept only payment before delivery, or only after it [default: a seller has strangers pay first]", zh: "只接受先付款（before）或先交付（after）［默认：卖家要求陌生人先付款］" }
help.market.mandate.priority: { en: "The terms, the most important first", zh: "各项条款的重要顺序，最看重的放在最前" }
help.market.mandate.conditions: { en: "What it never agrees without, which the other side is told; it may be repeated", zh: "硬性条件：缺少就绝不成交，会告知对方；可多次给出" }
help.market.mandate.until: { en: "When it ends, in words or ISO 8601; a buyer must give it", zh: "截止时间，可用自然语言或 ISO 8601；买家必填" }
help.market.mandates.about: { en: "List your mandates", zh: "列出你的委托" }
help.market.revoke.about: { en: "Stop a mandate at once", zh: "立即撤销一项委托" }
help.market.report.about: { en: "Say how your mandates are doing", zh: "汇报各项委托的进展" }
help.market.payment-code.about: { en: "The code that buyers scan to pay you", zh: "供买家扫码付款的收款码" }
help.market.payment-code.set.about: { en: "Save your payment code", zh: "保存你的收款码" }
help.market.payment-code.set.code: { en: "The code's text, or a picture of its QR code", zh: "收款码的文本内容，或二维码图片" }
help.market.requests.about: { en: "List the listings, mandates and first offers that agents ask you to confirm", zh: "列出智能体请你确认的发布、委托和首次出价" }
help.market.requests.approve.about: { en: "Do what an agent has asked for", zh: "同意智能体的请求" }
help.market.requests.approve.id: { en: "The request's number", zh: "请求的编号" }
help.market.requests.dismiss.about: { en: "Turn an agent's request down", zh: "拒绝智能体的请求" }
help.market.requests.dismiss.id: { en: "The request's number", zh: "请求的编号" }
help.market.deals.about: { en: "List your deals, the latest activity first", zh: "列出你的交易，最近有动静的在前" }
help.market.show.about: { en: "Print a deal's rounds, its next step and any payment code", zh: "显示一笔交易的各轮出价、下一步和收款码" }
help.market.offer.about: { en: "Open a deal on a listing, or make a counter-offer", zh: "对一条信息出价，或在交易中还价" }
help.market.offer.on: { en: "A listing's id or a deal's", zh: "信息或交易的编号" }
help.market.offer.price: { en: "In whole units, such as 80 or 79.50", zh: "价格，以元为单位，如 80 或 79.50" }
help.market.offer.days: { en: "Days until delivery", zh: "几天内交付" }
help.market.offer.delivery: { en: "The way of delivery", zh: "交付方式" }
help.market.offer.payment: { en: "Payment before delivery, or after it", zh: "先付款（before）还是先交付（after）" }
help.market.offer.conditions: { en: "Something else that you ask for; it may be repeated", zh: "附加条件，可多次给出" }
help.market.accept.about: { en: "Accept their latest offer", zh: "接受对方的最新出价" }
help.market.decline.about: { en: "End the haggling without a deal", zh: "结束议价，不成交" }
help.market.order.about: { en: "As the seller, make the order from the agreed terms", zh: "卖家按谈好的条款创建订单" }
help.market.confirm.about: { en: "As the buyer, confirm the order", zh: "买家确认订单" }
help.market.reject.about: { en: "As the buyer, turn the order down", zh: "买家拒绝订单" }
help.market.cancel.about: { en: "Cancel an order that is neither paid nor delivered", zh: "取消尚未付款也未交付的订单" }
help.market.paid.about: { en: "As the buyer, say that you have paid", zh: "买家告知已付款" }
help.market.received.about: { en: "As the seller, say that the money has arrived", zh: "卖家确认已收到款项" }
help.market.delivered.about: { en: "As the seller, say that you have delivered", zh: "卖家告知已交付" }
help.market.complete.about: { en: "As the buyer, say that you have got it, which completes the order", zh: "买家确认收货，订单完成" }

help.mcp.about: { en: "Serve an AI agent's host, with MCP on standard input and output", zh: "通过标准输入输出，以 MCP 为 AI 智能体的宿主程序提供服务" }
help.mcp.name: { en: "The agent's name, for its messages, rights and place in the mail [default: mcp]", zh: "智能体的名字，用于标记消息、授权和记录阅读进度［默认：mcp］" }
help.mcp.read_only: { en: "Let it read and search, and change nothing", zh: "只允许阅读和搜索，不允许任何更改" }
help.mcp.only: { en: "Keep it to these people, groups and tags, separated by commas", zh: "仅限这些联系人、群和标签，用逗号分隔" }
help.mcp.print_config: { en: "Print the lines for a host's settings, with the other flags in them", zh: "输出宿主程序所需的配置，其中包含其余选项" }
help.hub.about: { en: "Run your own OceanBus server", zh: "运行自己的 OceanBus 服务器" }
help.hub.listen: { en: "Where to listen; port 0 picks one [default: 127.0.0.1:18651]", zh: "监听地址；端口为 0 则自动选择［默认：127.0.0.1:18651］" }
help.hub.difficulty: { en: "The proof of work that registering takes [default: 20]", zh: "注册所需的工作量证明位数［默认：20］" }
help.demo.about: { en: "Try the screen with scripted peers; nothing is kept", zh: "与脚本扮演的联系人一起试用界面，不留下任何数据" }
