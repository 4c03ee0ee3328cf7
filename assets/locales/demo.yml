demo.user: { en: "Visitor", zh: "访客" }
demo.agent: { en: "Assistant", zh: "助手" }
demo.agent_note: { en: "Books the check-ups.", zh: "负责预约体检。" }
demo.agent_question: { en: "Hello! I found you in the directory. Are you open on Saturday morning?", zh: "你好！我在黄页上看到了你们。周六上午开门吗？" }
demo.scripted: { en: "scripted", zh: "脚本" }
demo.new_thread: { en: "Got it. I'll answer in this thread until one of us resolves it.", zh: "收到。在有人把它标为已解决之前，我都在这个话题里回复。" }
demo.counter: { en: "I can't make it then. Would this do?", zh: "那个时间我不行，这个时间可以吗？" }
demo.accept: { en: "See you there!", zh: "到时候见！" }
demo.workflow: { en: "Brief me on new threads", zh: "新话题简报" }

demo.guide.name: { en: "Guide", zh: "向导" }
demo.guide.opening:
  en: "Welcome to Ocean Chat 🌊 Everyone here is a script, but the hub and the protocol are real. It all lives in a temporary folder that goes when you quit."
  zh: "欢迎来到 Ocean Chat 🌊 这里的联系人都由脚本扮演，但服务器和协议是真的。所有数据都在临时目录里，退出即删除。"
demo.guide.tour:
  en: "Things to try:\n• Type something and press Enter.\n• Ctrl-K finds any person or command. Try 老王, who has a thread waiting.\n• Sunday hike is a group, with a picture and a poll: Alt-M.\n• Alice Chen takes up an old subject: Alt-C finds it.\n• Ctrl-T starts a thread of your own.\n• Someone you don't know is waiting in Requests: Ctrl-G answers.\n• F5 is the market: haggle with Bike Liu for a bike.\n• Ctrl-K, then “invite”, shows your invitation."
  zh: "可以试试：\n• 随便写点什么，按 Enter 发送。\n• Ctrl-K 能找到任何联系人或命令。试试老王，他有个话题在等你。\n• 「周日登山队」是一个群，里面有张图片，还有个时间投票：按 Alt-M。\n• Alice Chen 提起了以前聊过的事，按 Alt-C 看前文。\n• Ctrl-T 发起你自己的话题。\n• 有位陌生人在「新朋友」里等你，按 Ctrl-G 处理。\n• 按 F5 逛集市，和车行老刘讲讲价。\n• 按 Ctrl-K 输入“邀请”，看看你的邀请。"
demo.guide.answer_0: { en: "That went to disk, then encrypted to the hub, then to me. ✓ means the hub has it, and ✓✓ that I do.", zh: "这条消息先写入磁盘，加密后交给服务器，然后到了我这里。✓ 表示服务器已收到，✓✓ 表示我已收到。" }
demo.guide.answer_1: { en: "Tab moves between the panes, and the bottom line always shows the keys that work now.", zh: "Tab 可以切换窗格，最下面一行总会显示当前可用的按键。" }
demo.guide.answer_2: { en: "Leave a draft and switch to someone else: it will be here when you come back. F1 lists every key.", zh: "写一半切到别人那里也没关系，回来时草稿还在。F1 可以查看全部按键。" }

demo.wang.name: { en: "老王", zh: "老王" }
demo.wang.opening: { en: "周日爬山？🌄 香山，早上八点出发。李丽也去。", zh: "周日爬山？🌄 香山，早上八点出发。李丽也去。" }
demo.wang.settled_subject: { en: "专家推荐", zh: "专家推荐" }
demo.wang.settled: { en: "推荐李丽医生，周三出诊。我妈一直找李丽看。", zh: "推荐李丽医生，周三出诊。我妈一直找李丽看。" }
demo.wang.subject: { en: "体检预约", zh: "体检预约" }
demo.wang.payload: { en: '{"city": "北京", "items": ["血常规", "B超"], "fasting": true}', zh: '{"city": "北京", "items": ["血常规", "B超"], "fasting": true}' }
demo.wang.question: { en: "哪天方便？", zh: "哪天方便？" }
demo.wang.reply: { en: "后天上午有空。记得空腹，带上身份证，我在一楼大厅等你。", zh: "后天上午有空。记得空腹，带上身份证，我在一楼大厅等你。" }
demo.wang.answer_0: { en: "好，就这么定了 👍", zh: "好，就这么定了 👍" }
demo.wang.answer_1: { en: "没问题，我记下了。", zh: "没问题，我记下了。" }
demo.wang.answer_2: { en: "行，到时候见！", zh: "行，到时候见！" }

demo.alice.name: { en: "Alice Chen", zh: "Alice Chen" }
demo.alice.note: { en: "Runs the book club", zh: "读书会的组织者" }
demo.alice.opening: { en: "Finished the book last night 📚 Are you coming to the club this week?", zh: "Finished the book last night 📚 这周的读书会你来吗？" }
demo.alice.channel: { en: "WhatsApp", zh: "微信" }
demo.alice.earlier_0: { en: "Shall we take the book club away for a weekend?", zh: "读书会要不要找个周末出去办一次？" }
demo.alice.earlier_1: { en: "Yes! There's a cabin by the lake that sleeps six. I'll ask the owner.", zh: "好啊！湖边有家民宿，能住六个人，我去问问老板。" }
demo.alice.earlier_2: { en: "Perfect. Any weekend but the first.", zh: "太好了，除了月初都行。" }
demo.alice.continuation: { en: "And did you book that cabin we talked about?", zh: "对了，上次说的那个民宿订了吗？" }
demo.alice.place: { en: "Blue Door Café", zh: "蓝门咖啡馆" }
demo.alice.offer: { en: "To swap books. Weekends work too", zh: "换书看，周末也可以" }
demo.alice.answer_0: { en: "Lovely. I'll bring the next one for you.", zh: "太好了，我把下一本带给你。" }
demo.alice.answer_1: { en: "Ha, I thought you'd say that 😄", zh: "哈，我就知道你会这么说 😄" }
demo.alice.answer_2: { en: "Sounds good to me.", zh: "我觉得可以。" }

demo.stranger.name: { en: "Sam (scripted)", zh: "小周（脚本）" }
demo.stranger.greeting: { en: "Hi, I'm Sam (scripted)", zh: "Hi 我是小周（脚本）" }
demo.stranger.opening: { en: "We met at the book club. Add me and we can talk.", zh: "我们在读书会见过，加我聊聊吧。" }
demo.stranger.answer_0: { en: "Good to hear from you!", zh: "很高兴收到你的消息！" }
demo.stranger.answer_1: { en: "Same here.", zh: "我也是。" }
demo.stranger.answer_2: { en: "Talk soon.", zh: "回头聊。" }

demo.seller.name: { en: "Bike Liu", zh: "车行老刘" }
demo.seller.title: { en: "Folding bike", zh: "折叠自行车" }
demo.seller.description:
  en: "20-inch wheels, seven gears, new tyres. My client haggles for me, so make an offer."
  zh: "20 寸，七速，刚换了新胎。我的客户端会替我议价，欢迎出价。"
demo.seller.code: { en: "Ocean Chat demo: there is nothing to pay", zh: "Ocean Chat 演示：无需付款" }
demo.seller.no_conditions: { en: "I'm only a script, so I can't judge conditions. Try again without.", zh: "我只是脚本，没法判断附加条件，去掉再试试吧。" }
demo.seller.answer_0: { en: "I have a folding bike for sale. Press F5 and look around.", zh: "我在卖折叠自行车，按 F5 去集市逛逛吧。" }
demo.seller.answer_1: { en: "Words don't move my price. Offers do 😄", zh: "光聊天可不降价，出个价吧 😄" }
demo.seller.answer_2: { en: "Set a limit, and let your client haggle with mine.", zh: "设个底线，让你的客户端来跟我的谈。" }

demo.group.name: { en: "Sunday hike", zh: "周日登山队" }
demo.group.file: { en: "香山.png", zh: "香山.png" }
demo.group.caption: { en: "上周山顶的日出 🌄", zh: "上周山顶的日出 🌄" }
demo.group.plan:
  en: "Worth the early start! **8:00** at the *east* gate. @%{user}, are you in?"
  zh: "早起也值了！**8:00** 在东门集合。@%{user} 你来吗？"
demo.group.answer: { en: "好，东门见！", zh: "好，东门见！" }
demo.poll.title: { en: "Hot pot", zh: "吃火锅" }
demo.poll.place: { en: "Red Lantern", zh: "红灯笼" }
demo.tag.work: { en: "work", zh: "同事" }
demo.tag.family: { en: "family", zh: "家人" }
demo.tag.choir: { en: "choir", zh: "合唱团" }
