invite.text:
  en: "%{name} invites you to Ocean Chat. Start ocean-chat and paste this whole message:\n%{link}"
  zh: "%{name} 邀请你使用 Ocean Chat。运行 ocean-chat，把这条消息整段粘贴进去：\n%{link}"
invite.with_node: { en: "With the Node client, run:", zh: "如果你用的是 Node 客户端，请运行：" }
invite.greeting: { en: "Hi, I'm %{name}", zh: "Hi 我是%{name}" }
invite.loopback:
  en: "The hub %{hub} is reachable only from this machine. For a friend elsewhere, use a hub that they can reach."
  zh: "服务器 %{hub} 只能从本机访问。要邀请别处的朋友，请使用对方能访问的服务器。"
invite.absent:
  en: "there is no invitation in that text. Paste the whole message, with its oceanchat:// link or its `node chat.js add` line."
  zh: "这段文字里没有邀请。请粘贴整条消息，包括 oceanchat:// 链接或 `node chat.js add` 那一行。"
invite.damaged:
  en: "the invitation was cut off or changed on its way. Copy the whole message again, or ask for it once more."
  zh: "邀请不完整，或在转发时被改动了。请重新复制整条消息，或请对方再发一次。"
invite.several: { en: "that text holds several invitations. Paste one at a time.", zh: "这段文字里有多份邀请。请一次粘贴一份。" }
invite.too_long: { en: "that text is over %{most} KB. Paste only the invitation.", zh: "这段文字超过了 %{most} KB。请只粘贴邀请本身。" }
invite.other_hub:
  en: "this invitation is for %{theirs}, but your profile is on %{ours}, so nothing was changed. To join with a second profile, run `ocean-chat --data-dir NEW_FOLDER` and paste it there."
  zh: "这份邀请属于 %{theirs}，而你的账号在 %{ours}，因此没有做任何改动。如需另建账号加入，请运行 `ocean-chat --data-dir 新目录` 并在那里粘贴。"
invite.own: { en: "That is your own invitation. Forward it to a friend.", zh: "这是你自己的邀请，请把它转发给朋友。" }
invite.joined: { en: "Added %{name} and said hello.", zh: "已添加 %{name} 并打了招呼。" }
invite.already_joined: { en: "%{name} is in your contacts, and you have written before.", zh: "%{name} 已在通讯录中，你们之前联系过。" }
invite.register_question: { en: "“%{name}” invites you to %{hub}. Register there?", zh: "“%{name}”邀请你加入 %{hub}。要在那里注册吗？" }
invite.title: { en: "Invite a friend", zh: "邀请朋友" }
invite.forward: { en: "Forward this by any messenger. Their greeting will arrive as a request.", zh: "用任何聊天软件转发下面这段话。对方的问候会出现在「新朋友」里。" }
invite.copy: { en: "Copy invitation", zh: "复制邀请" }
invite.field: { en: "Invitation", zh: "邀请" }
invite.field_hint: { en: "Paste the whole message", zh: "粘贴整条消息" }
invite.join_title: { en: "Join a friend", zh: "接受邀请" }
invite.join_question: { en: "“%{name}” (%{address}) invites you. Add them and say hello?", zh: "“%{name}”（%{address}）邀请了你。要添加对方并打个招呼吗？" }
invite.join: { en: "Add and greet", zh: "添加并问候" }
invite.welcome_hint: { en: "Invited? Paste the whole message here.", zh: "收到了邀请？把整条消息粘贴到这里。" }
invite.welcome_note: { en: "“%{name}” invites you to %{hub}. This registers you there, adds them and says hello.", zh: "“%{name}”邀请你加入 %{hub}。接下来会在那里注册、添加对方并打个招呼。" }
action.invite: { en: "Invite a friend", zh: "邀请朋友" }
action.join: { en: "Join by an invitation", zh: "接受一份邀请" }
action.answer_request: { en: "Answer this request", zh: "处理这条好友请求" }
hint.invite: { en: "invite", zh: "邀请" }

requests.title: { en: "Request", zh: "好友请求" }
requests.none: { en: "No requests.", zh: "没有好友请求。" }
requests.unknown: { en: "no request matches %{id}. `ocean-chat requests` lists them.", zh: "没有与 %{id} 匹配的请求。可用 `ocean-chat requests` 查看。" }
requests.ambiguous: { en: "%{count} requests match %{id}. Give more of the address, from `ocean-chat requests --json`.", zh: "有 %{count} 条请求与 %{id} 匹配。请给出更完整的地址，见 `ocean-chat requests --json`。" }
requests.from_named: { en: "“%{name}” wrote from an unknown address, %{address}", zh: "“%{name}”从陌生地址 %{address} 发来消息" }
requests.from_unnamed: { en: "Someone wrote from an unknown address, %{address}", zh: "有人从陌生地址 %{address} 发来消息" }
requests.namesake:
  en: "You already have a contact called %{name}, and anyone can claim a name. Accepting adds a separate person and changes nothing about %{name}. Link only if you know that this is their new address."
  zh: "你已有一位叫 %{name} 的联系人，而名字是谁都可以自称的。接受只会另外添加一个人，%{name} 的资料不会有任何改动。确认这是对方的新地址后再关联。"
requests.namesake_short: { en: "(claims a contact's name)", zh: "（与已有联系人同名）" }
requests.accept: { en: "Accept", zh: "接受" }
requests.ignore: { en: "Ignore", zh: "忽略" }
requests.block: { en: "Block", zh: "屏蔽" }
requests.link: { en: "Link to a contact", zh: "关联到联系人" }
requests.link_title: { en: "Whose new address is this?", zh: "这是谁的新地址？" }
requests.ignored: { en: "Ignored %{name} until they write again.", zh: "已忽略 %{name}，对方再来消息时才会出现。" }
requests.linked: { en: "%{name} now has this address, and new messages go to it.", zh: "已把这个地址关联到 %{name}，新消息会发往这里。" }

takeover.title: { en: "The Node client was here", zh: "发现了 Node 客户端的数据" }
takeover.found: { en: "Found from the Node client: %{what}.", zh: "发现 Node 客户端的数据：%{what}。" }
takeover.question: { en: "Take it over?", zh: "要接管吗？" }
takeover.done: { en: "Copied from the Node client: %{what}.", zh: "已从 Node 客户端复制：%{what}。" }
takeover.yes: { en: "Take it over", zh: "接管" }
takeover.yes_more: { en: "Carry on where it stopped. Its files are copied, and left as they are.", zh: "接着原来的继续用。只复制文件，不做改动。" }
takeover.no: { en: "Start afresh", zh: "重新开始" }
takeover.no_more: { en: "Get a new address, and leave the Node client alone.", zh: "注册新地址，不动 Node 客户端。" }
takeover.identity: { en: "its identity", zh: "身份" }
takeover.threads: { en: "%{count} threads", zh: "%{count} 个话题" }
takeover.threads_one: { en: "1 thread", zh: "1 个话题" }
takeover.blocked: { en: "%{count} blocked", zh: "%{count} 个已屏蔽地址" }
takeover.contacts: { en: "%{count} contacts", zh: "%{count} 位联系人" }
takeover.contacts_one: { en: "1 contact", zh: "1 位联系人" }
takeover.separator: { en: ", ", zh: "、" }
takeover.nothing_readable: { en: "nothing readable", zh: "没有可读取的内容" }
takeover.shared_mail: { en: "Two programs on one identity take each other's mail: stop using the Node client with this one.", zh: "两个程序使用同一身份会互相取走消息：请不要再用 Node 客户端登录这个身份。" }
takeover.new_address: { en: "No key of the Node client was found, so your address is a new one. Invite your friends to it.", zh: "没有找到 Node 客户端的密钥，所以你用的是新地址。请重新邀请朋友。" }
takeover.keys_refused:
  en: "%{hub} refuses the Node client's keys, so nothing was copied. Name the server that it used, or start afresh with `ocean-chat setup --new`."
  zh: "%{hub} 不接受 Node 客户端的密钥，因此没有复制任何内容。请指定它原来使用的服务器，或用 `ocean-chat setup --new` 重新开始。"
takeover.file_skipped: { en: "%{path} was not taken over: %{reason}", zh: "未能接管 %{path}：%{reason}" }
takeover.entries_skipped: { en: "%{path} has damaged entries, which were left out: %{keys}", zh: "%{path} 中有损坏的条目，已跳过：%{keys}" }
takeover.no_contacts: { en: "contacts.json was not taken over: %{cause}", zh: "未能接管 contacts.json：%{cause}" }
takeover.no_key: { en: "it has no agent id or no key", zh: "其中缺少智能体编号或密钥" }
takeover.wrong_shape: { en: "it does not hold what the Node client writes there", zh: "其内容不是 Node 客户端写入的格式" }
takeover.too_large: { en: "it is over %{most} MB", zh: "文件超过 %{most} MB" }
takeover.not_json: { en: "it is damaged at line %{line}, column %{column} (%{cause})", zh: "第 %{line} 行第 %{column} 列已损坏（%{cause}）" }

help.setup.new: { en: "Register afresh instead of taking over from the Node client", zh: "重新注册，不接管 Node 客户端" }
help.invite.about: { en: "Print a message that invites a friend", zh: "生成一条邀请朋友的消息" }
help.join.about: { en: "Take up an invitation: register if needed, add the inviter and say hello", zh: "接受邀请：按需注册，添加邀请人并打招呼" }
help.join.invitation: { en: "The whole message, or - to read standard input", zh: "整条邀请消息；写 - 则从标准输入读取" }
help.join.name: { en: "Your name, for a new profile", zh: "你的名字（用于新账号）" }
help.requests.about: { en: "List the strangers who have written, or answer one", zh: "列出发来消息的陌生人，或处理其中一位" }
help.requests.accept.about: { en: "Add them as a contact", zh: "添加为联系人" }
help.requests.accept.name: { en: "The name to save, instead of the one that they claim", zh: "要保存的名字，默认用对方自称的名字" }
help.requests.ignore.about: { en: "Hide them until they write again", zh: "隐藏，直到对方再来消息" }
help.requests.block.about: { en: "Have the server refuse their mail", zh: "让服务器拒收对方的消息" }
help.requests.link.about: { en: "Make this a contact's new address, and apply what they sent", zh: "设为某位联系人的新地址，并让已发来的内容生效" }
