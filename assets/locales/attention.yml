action.next_unread: { en: "Go to the next unread message", zh: "跳到下一条未读消息" }
action.mute: { en: "Mute this conversation", zh: "开启消息免打扰" }
action.unmute: { en: "Unmute this conversation", zh: "关闭消息免打扰" }
action.pin: { en: "Pin this conversation", zh: "置顶此对话" }
action.unpin: { en: "Unpin this conversation", zh: "取消置顶此对话" }

help.mute.about: { en: "Stop notifications from someone, and leave them out of the unread total", zh: "对某人开启免打扰：不再通知，也不计入未读总数" }
help.unmute.about: { en: "Be notified of someone's messages again", zh: "对某人关闭免打扰" }
help.pin.about: { en: "Keep a conversation at the top of the list", zh: "把对话置顶" }
help.unpin.about: { en: "Return a pinned conversation to its usual place", zh: "取消对话的置顶" }

attention.muted: { en: "muted", zh: "免打扰" }
attention.pinned: { en: "pinned", zh: "已置顶" }
attention.now_muted: { en: "Muted %{name}. Their messages still arrive, quietly.", zh: "已对 %{name} 开启免打扰，消息仍会照常收到。" }
attention.now_unmuted: { en: "Unmuted %{name}.", zh: "已对 %{name} 关闭免打扰。" }
attention.now_pinned: { en: "Pinned %{name}.", zh: "已置顶 %{name}。" }
attention.now_unpinned: { en: "Unpinned %{name}.", zh: "已取消置顶 %{name}。" }
attention.all_read: { en: "Nothing new to read.", zh: "没有新消息了。" }

attention.said: { en: "%{name}: %{text}", zh: "%{name}：%{text}" }
attention.one: { en: "New message from %{name}", zh: "%{name} 发来一条新消息" }
attention.several: { en: "%{count} new messages from %{name}", zh: "%{name} 发来 %{count} 条新消息" }
attention.people: { en: "%{count} people", zh: "%{count} 人" }
attention.between_names: { en: ", ", zh: "、" }

attention.typing: { en: "typing…", zh: "正在输入…" }
attention.working: { en: "working…", zh: "正在处理…" }
attention.working_on: { en: "working: %{text}", zh: "正在处理：%{text}" }
demo.looking_up: { en: "looking that up", zh: "查询中" }
