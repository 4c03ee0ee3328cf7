_version: 2
help.about: { en: "A terminal chat client for OceanBus. With no command it opens the screen.", zh: "OceanBus 终端聊天客户端。不带命令运行即打开界面。" }
help.data_dir: { en: "The profile's folder [env: OCEAN_CHAT_DIR]", zh: "账号的数据目录［环境变量：OCEAN_CHAT_DIR］" }
help.roster: { en: "The shared contacts file [env: OCEANBUS_ROSTER] [default: ~/.oceanbus/roster.json]", zh: "共享通讯录文件［环境变量：OCEANBUS_ROSTER］［默认：~/.oceanbus/roster.json］" }
help.lang: { en: "The language, instead of the system's", zh: "界面语言，默认跟随系统" }
help.json: { en: "Print the result as JSON", zh: "以 JSON 输出结果" }
help.yes: { en: "Ask no questions", zh: "不再询问" }

help.any.who: { en: "A name, alias, id or OpenID; id:X forces the id", zh: "名字、别名、编号或 OpenID；id:X 表示按编号查找" }
help.any.text: { en: "The words to send, or - to read standard input", zh: "要发送的内容；写 - 则从标准输入读取" }
help.any.id: { en: "The id, or any unique part of it", zh: "编号，或其中能唯一确定它的一部分" }
help.any.with: { en: "Whose thread, when two people use the same id", zh: "多人使用同一编号时，指明是谁的话题" }
help.any.reader: { en: "Read as a named agent with its own position, leaving the unread marks alone", zh: "以指定的读取者身份阅读：单独记录进度，不改变未读标记" }
help.any.on_message: { en: "Not offered", zh: "不提供" }
help.any.auto_exec: { en: "Not offered", zh: "不提供" }

help.setup.about: { en: "Register a new profile, or print the one that exists", zh: "注册新账号；已有账号则只显示它" }
help.setup.name: { en: "Your name", zh: "你的名字" }
help.setup.hub: { en: "The server [env: OCEANBUS_BASE_URL] [default: the public OceanBus]", zh: "服务器［环境变量：OCEANBUS_BASE_URL］［默认：公共 OceanBus］" }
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
help.restore-roster.about: { en: "Put the last good copy in place of an unreadable roster", zh: "用最近一份完好的副本替换无法读取的通讯录" }
help.block.about: { en: "Have the server refuse someone's messages", zh: "让服务器拒收某人的消息" }
help.unblock.about: { en: "Accept someone's messages again", zh: "重新接收某人的消息" }

help.send.about: { en: "Send a message, in the person's latest active thread if there is one", zh: "发送消息；如有进行中的话题，则发到最近的那个" }
help.send.no_thread: { en: "Write outside threads", zh: "在话题之外发送" }
help.send.from: { en: "Sign a message outside threads with this name", zh: "为话题之外的消息署上这个名字" }
help.send.raw: { en: "Send the text exactly as given, even if it reads as a protocol message", zh: "原样发送，即使内容会被当作协议消息" }
help.send.protocol: { en: "Send TEXT as the structured JSON of this protocol", zh: "把 TEXT 作为该协议的 structured JSON 发送" }
help.check.about: { en: "Send the outbox, fetch mail, print what is unread and mark it read", zh: "发出待发消息、收取新消息、输出未读消息并标为已读" }
help.check.silent_if_empty: { en: "Print nothing when there is no mail", zh: "没有新消息时不输出任何内容" }
help.listen.about: { en: "Print messages as they arrive", zh: "持续输出收到的消息" }
help.history.about: { en: "Print your messages with someone, oldest first", zh: "按时间顺序输出与某人的消息" }
help.history.limit: { en: "How many of the latest", zh: "最近多少条" }
help.history.all: { en: "All of them", zh: "全部消息" }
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

help.hub.about: { en: "Run your own OceanBus server", zh: "运行自己的 OceanBus 服务器" }
help.hub.listen: { en: "Where to listen; port 0 picks one [default: 127.0.0.1:18651]", zh: "监听地址；端口为 0 则自动选择［默认：127.0.0.1:18651］" }
help.hub.difficulty: { en: "The proof of work that registering takes [default: 20]", zh: "注册所需的工作量证明位数［默认：20］" }
help.demo.about: { en: "Try the screen with scripted peers; nothing is kept", zh: "与脚本扮演的联系人一起试用界面，不留下任何数据" }
