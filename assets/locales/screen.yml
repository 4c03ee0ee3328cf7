date.weekdays: { en: "Mon Tue Wed Thu Fri Sat Sun", zh: "周一 周二 周三 周四 周五 周六 周日" }
date.months: { en: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", zh: "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月" }
date.this_year: { en: "%{weekday} %{day} %{month}", zh: "%{month}%{day}日 %{weekday}" }
date.other_year: { en: "%{weekday} %{day} %{month} %{year}", zh: "%{year}年%{month}%{day}日 %{weekday}" }
date.brief: { en: "%{day} %{month}", zh: "%{month}%{day}日" }
date.today: { en: "Today", zh: "今天" }
date.yesterday: { en: "Yesterday", zh: "昨天" }

frame.too_small: { en: "Too small. Ocean Chat needs %{columns}×%{rows}.", zh: "窗口太小，至少需要 %{columns}×%{rows}。" }
frame.demo: { en: "Demo · scripted peers", zh: "演示 · 联系人由脚本扮演" }
frame.demo_short: { en: "Demo", zh: "演示" }
frame.dismiss: { en: "(%{key} closes)", zh: "（%{key} 关闭）" }
frame.offer_restore: { en: "Using the last good copy: %{key} puts it back.", zh: "正在使用最近的完好副本：按 %{key} 即可还原。" }

link.connecting: { en: "connecting", zh: "连接中" }
link.online: { en: "online", zh: "在线" }
link.offline: { en: "offline", zh: "离线" }
link.limited: { en: "waiting", zh: "等待中" }
link.key_refused: { en: "key refused", zh: "密钥被拒" }
link.trouble: { en: "stopped", zh: "已暂停" }

dialog.more: { en: "↓ more", zh: "↓ 更多" }
dialog.choose: { en: "choose", zh: "选择" }
dialog.go: { en: "go", zh: "确定" }
dialog.close: { en: "close", zh: "关闭" }
dialog.cancel: { en: "cancel", zh: "取消" }
dialog.close_button: { en: "Close", zh: "关闭" }
dialog.cancel_button: { en: "Cancel", zh: "取消" }
dialog.next_field: { en: "next field", zh: "下一项" }
dialog.tick: { en: "tick", zh: "勾选" }
dialog.required: { en: "Fill in “%{field}” first.", zh: "请先填写「%{field}」。" }
dialog.no_match: { en: "Nothing matches.", zh: "没有匹配项。" }
dialog.overtaken: { en: "This has just changed, so the question no longer stands.", zh: "情况刚刚有了变化，这个问题已经失效。" }
dialog.look_again: { en: "See how it stands", zh: "查看最新状态" }
dialog.text_kept: { en: "What you typed is kept: choose “%{action}” again.", zh: "你填写的内容还在：再次选择「%{action}」即可继续。" }
dialog.copy: { en: "Copy", zh: "复制" }
dialog.copied: { en: "Copied, if your terminal allows it", zh: "已复制（需要终端支持）" }

palette.title: { en: "Jump or command", zh: "跳转或命令" }
palette.placeholder: { en: "A name, a command, or a pasted address", zh: "输入名字、命令，或粘贴地址" }
palette.add_address: { en: "Add this address as a contact", zh: "把这个地址添加为联系人" }
palette.add_name: { en: "Add “%{name}” as a contact", zh: "把「%{name}」添加为联系人" }

chats.conversations: { en: "Conversations", zh: "对话" }
chats.requests: { en: "Requests", zh: "新朋友" }
chats.claimed: { en: "“%{name}”?", zh: "「%{name}」?" }
chats.unknown_address: { en: "unknown address %{address}", zh: "陌生地址 %{address}" }
chats.not_a_contact: { en: "Not in your contacts · %{key} to add or block", zh: "不在通讯录中 · 按 %{key} 添加或屏蔽" }
chats.blocked: { en: "blocked", zh: "已屏蔽" }
chats.draft: { en: "Draft: ", zh: "草稿：" }
chats.all: { en: "All", zh: "全部" }
chats.new_messages: { en: "new", zh: "新消息" }
chats.to_the_end: { en: "↓ %{key} for the latest", zh: "↓ %{key} 回到最新" }
chats.nobody_yet: { en: "Nobody here yet", zh: "还没有联系人" }
chats.first_steps: { en: "Press %{invite} to invite a friend with one message.\nOr paste their invitation or address, or press %{add} to add them.", zh: "按 %{invite} 生成一条消息来邀请朋友。\n也可以粘贴对方的邀请或地址，或按 %{add} 添加。" }
chats.no_messages: { en: "No messages with %{name} yet.", zh: "还没有与 %{name} 的消息。" }
chats.no_address: { en: "%{name} has no address yet. Press %{key} to add one.", zh: "%{name} 还没有地址。按 %{key} 添加。" }
chats.unsupported: { en: "This version does not support this kind of message. Open it to see what it holds.", zh: "此版本不支持这类消息。打开可查看原始内容。" }

message.sent: { en: "the server has it", zh: "服务器已接收" }

compose.to: { en: "To %{name}", zh: "发给 %{name}" }
compose.message: { en: "Write a message", zh: "输入消息" }
compose.reply: { en: "Reply in this thread", zh: "在此话题中回复" }
compose.reopen: { en: "A reply reopens this thread", zh: "回复将重新打开此话题" }
compose.preview: { en: "Send this?", zh: "确认发送？" }
compose.redirected: { en: "The address has changed while this conversation was open. This goes to %{name} (%{address})", zh: "打开这个对话之后，对方的地址有了变化。这条消息将发给 %{name}（%{address}）" }
compose.send: { en: "Send", zh: "发送" }
compose.keep_editing: { en: "Keep editing", zh: "继续编辑" }
compose.message_title: { en: "Message", zh: "消息" }
compose.discard_title: { en: "Take this back?", zh: "撤下这条消息？" }
compose.discard_queued: { en: "The server has not confirmed it. If an attempt got through unanswered, it may still arrive.", zh: "服务器尚未确认。如果此前某次发送其实已送达，对方仍可能收到。" }
compose.discard_in_group: { en: "It goes to no more members. Those who have it already keep it.", zh: "不会再发给其他成员。已经收到的成员仍会保留它。" }
compose.discard_failed: { en: "The server refused it, so nobody has seen it.", zh: "服务器拒绝了这条消息，对方没有看到。" }
compose.edit_again: { en: "Edit again", zh: "重新编辑" }
compose.discard: { en: "Discard", zh: "丢弃" }
compose.keep: { en: "Leave it", zh: "保留" }
compose.paste_too_long:
  en: "Nothing was pasted, since a draft holds at most %{most} characters. Save the text as a file, and send that with %{key}."
  zh: "草稿最多容纳 %{most} 个字符，因此没有粘贴。请把文字存成文件，再按 %{key} 发送。"
field.paste_too_long:
  en: "Nothing was pasted, since at most %{most} characters fit here. Paste a shorter part."
  zh: "这里最多容纳 %{most} 个字符，因此没有粘贴。请粘贴较短的一段。"
field.full:
  en: "At most %{most} characters fit here, so the rest was left out. Delete some to go on."
  zh: "这里最多容纳 %{most} 个字符，其余的已略去。请删掉一些再继续。"
compose.unsaved: { en: "Your draft to %{name} could not be saved: %{text}", zh: "未能保存写给 %{name} 的草稿：%{text}" }

thread.messages: { en: "%{count} messages", zh: "%{count} 条消息" }
thread.messages_one: { en: "1 message", zh: "1 条消息" }
thread.new: { en: "%{count} new", zh: "%{count} 条新消息" }
thread.started: { en: "started the thread", zh: "发起了话题" }
thread.was_resolved: { en: "resolved the thread", zh: "将话题标为已解决" }
thread.was_reopened: { en: "reopened the thread", zh: "重新打开了话题" }
thread.now_resolved: { en: "Resolved “%{subject}”", zh: "「%{subject}」已解决" }
thread.now_active: { en: "Reopened “%{subject}”", zh: "已重新打开「%{subject}」" }
thread.new_title: { en: "New thread", zh: "新建话题" }
thread.introduction: { en: "A thread keeps one subject with %{name} together until it is resolved.", zh: "话题把你和 %{name} 关于同一件事的消息放在一起，直到有人将它标为已解决。" }
thread.subject: { en: "Subject", zh: "主题" }
thread.subject_hint: { en: "What it is about", zh: "要聊什么" }
thread.payload: { en: "Payload", zh: "附加数据" }
thread.payload_hint: { en: "Optional JSON, such as {\"age\": 45}", zh: "可选的 JSON，例如 {\"age\": 45}" }
thread.payload_title: { en: "Payload of “%{subject}”", zh: "「%{subject}」的附加数据" }
thread.start: { en: "start", zh: "发起" }
thread.find_title: { en: "Threads", zh: "话题" }

contact.add_title: { en: "Add a contact", zh: "添加联系人" }
contact.add: { en: "add", zh: "添加" }
contact.name_hint: { en: "What you call them", zh: "你对对方的称呼" }
contact.address_hint: { en: "Paste their address", zh: "粘贴对方的地址" }
contact.tags: { en: "Tags", zh: "标签" }
contact.tags_hint: { en: "Optional, separated by commas", zh: "可选，用逗号分隔" }
contact.alike_title: { en: "Already in your contacts?", zh: "通讯录里已经有了？" }
contact.alike: { en: "%{name} may be one of these:", zh: "%{name} 可能是以下联系人之一：" }
contact.someone_else: { en: "Someone else", zh: "是另一个人" }
contact.same_as: { en: "Same as %{name}", zh: "就是 %{name}" }
contact.block: { en: "Block", zh: "屏蔽" }
contact.block_question: { en: "The server will refuse everything from %{name} until you unblock them. Your history stays.", zh: "在你取消屏蔽之前，服务器会拒收 %{name} 的所有消息。聊天记录会保留。" }

profile.title: { en: "My address", zh: "我的地址" }
profile.introduction: { en: "You are %{name}. Anyone on the same server can write to you at:", zh: "你是 %{name}。同一服务器上的人都可以通过这个地址联系你：" }
profile.copy: { en: "Copy the address", zh: "复制地址" }
profile.hosting_here: { en: "You host this hub for this machine only. Others can write only while Ocean Chat runs here.", zh: "这是你自己托管的服务器，仅限本机访问。只有这里的 Ocean Chat 在运行时，别人才能发消息。" }
profile.hosting_network: { en: "You host this hub for your network. Others can write only while Ocean Chat runs here.", zh: "这是你为局域网托管的服务器。只有这里的 Ocean Chat 在运行时，别人才能发消息。" }

welcome.tagline: { en: "for people and their agents", zh: "人与智能体，都在这里聊" }
welcome.where: { en: "Where would you like to chat?", zh: "你想在哪里聊天？" }
welcome.public: { en: "Use the public OceanBus", zh: "使用公共 OceanBus" }
welcome.public_more: { en: "Reach anyone there. Its makers call it a test server.", zh: "可以联系那里的所有人。其开发者称它为测试服务器。" }
welcome.public_note: { en: "Messages between Ocean Chat users are encrypted end to end. It allows three registrations a day.", zh: "Ocean Chat 用户之间的消息是端到端加密的。每天最多注册三次。" }
welcome.hub: { en: "Use a hub's address", zh: "使用某个服务器的地址" }
welcome.hub_more: { en: "Join a server that your team or a friend runs.", zh: "加入团队或朋友运行的服务器。" }
welcome.hub_hint: { en: "https://chat.example.org or 192.168.1.20:18651", zh: "https://chat.example.org 或 192.168.1.20:18651" }
welcome.host: { en: "Host a hub here", zh: "在这台电脑上托管服务器" }
welcome.host_more: { en: "Be the server yourself, while Ocean Chat runs.", zh: "Ocean Chat 运行期间，由你自己充当服务器。" }
welcome.host_note: { en: "Your hub starts with Ocean Chat, always on the same port. Others can write only while it runs; until then their messages wait with them.", zh: "服务器随 Ocean Chat 一起启动，端口固定。只有它在运行时别人才能发消息，在此之前消息会留在对方那里等待。" }
welcome.demo: { en: "Try the demo", zh: "先试试演示" }
welcome.demo_more: { en: "Scripted peers, no network, and nothing is kept.", zh: "联系人由脚本扮演，不联网，不留下任何数据。" }
welcome.who_may_join: { en: "Who may join your hub?", zh: "谁可以加入你的服务器？" }
welcome.this_machine: { en: "This machine", zh: "仅本机" }
welcome.this_machine_more: { en: "You, your agents and other users of this computer.", zh: "你、你的智能体，以及这台电脑的其他用户。" }
welcome.my_network: { en: "My network", zh: "我的局域网" }
welcome.my_network_more: { en: "Those who can reach this computer and are invited. Ocean Chat connects over TLS, and your invitations carry the hub's fingerprint.", zh: "能访问这台电脑的受邀者。Ocean Chat 通过 TLS 连接，你的邀请中带有服务器的指纹。" }
welcome.name: { en: "Your name", zh: "你的名字" }
welcome.name_hint: { en: "What friends call you", zh: "朋友们怎么称呼你" }
welcome.next: { en: "continue", zh: "继续" }
welcome.register: { en: "register", zh: "注册" }
welcome.registering: { en: "Registering: solving the proof of work…", zh: "正在注册：计算工作量证明…" }
