action.complete_name: { en: "Complete the name after @", zh: "补全 @ 后面的名字" }
action.react: { en: "React with an emoji", zh: "用表情回应" }
action.edit_message: { en: "Edit the message", zh: "编辑消息" }
action.edit_last: { en: "Edit my last message", zh: "编辑我的上一条消息" }
action.delete_message: { en: "Delete the message", zh: "删除消息" }
action.forward: { en: "Forward the message", zh: "转发消息" }
action.message_details: { en: "See who has the message, and who has reacted", zh: "查看谁已收到、谁已回应" }
action.go_to_answered: { en: "Go up to the message that this one answers", zh: "跳到被回复的消息" }
action.new_thread_with_payload: { en: "Start a thread with a JSON payload", zh: "发起带 JSON 附加数据的话题" }
action.disappear: { en: "Disappearing messages", zh: "消息自动消失" }
action.change_name: { en: "Change my name", zh: "修改我的名字" }

hint.react: { en: "react", zh: "回应" }
hint.edit_message: { en: "edit", zh: "编辑" }
hint.edit_last: { en: "edit last", zh: "改上一条" }
hint.delete_message: { en: "delete", zh: "删除" }
hint.forward: { en: "forward", zh: "转发" }
hint.save_edit: { en: "save", zh: "保存" }
hint.cancel_edit: { en: "cancel the edit", zh: "取消编辑" }
hint.cancel_reply: { en: "cancel the reply", zh: "取消回复" }
hint.leave_thread: { en: "leave thread", zh: "退出话题" }

delete.title: { en: "Delete this message?", zh: "删除这条消息？" }
delete.warning: { en: "This cannot be undone.", zh: "删除后无法恢复。" }
delete.warning_for_me: { en: "Only your own copy goes. This cannot be undone.", zh: "只会删除你这边的副本，删除后无法恢复。" }
delete.for_everyone: { en: "For everyone", zh: "为所有人删除" }
delete.for_me: { en: "For me", zh: "只为我删除" }

react.title: { en: "React", zh: "回应" }
react.placeholder: { en: "A name such as heart, or a code such as :tada:", zh: "输入名称或拼音，如 赞、jiayou、heart" }
react.take_back: { en: "take back", zh: "撤回" }

forward.title: { en: "Forward to", zh: "转发给" }
forward.question: { en: "Forward this?", zh: "转发这条消息？" }
forward.button: { en: "Forward", zh: "转发" }
forward.done: { en: "Forwarded to %{name}", zh: "已转发给 %{name}" }

details.list: { en: "%{label}: %{names}", zh: "%{label}：%{names}" }

timer.title: { en: "New messages disappear after", zh: "新消息多久后消失" }
timer.placeholder: { en: "Or type a time, such as 30s, 8h or 3d", zh: "也可以输入时长，如 30s、8小时、3天" }
timer.off: { en: "Never", zh: "不消失" }
timer.current: { en: "as it is now", zh: "当前设置" }

own_name.introduction: { en: "Your groups and the people you write to are told. Those who have saved you keep their own name for you.", zh: "你的群和与你聊过天的人会收到通知。已把你存为联系人的人仍会看到他们自己起的名字。" }
own_name.done: { en: "You are now %{name}", zh: "你的名字已改为 %{name}" }

attention.in_group: { en: "%{name} in %{group}", zh: "%{name}（%{group}）" }
attention.member_is: { en: "%{name} %{status}", zh: "%{name} %{status}" }
compose.first_to_group: { en: "This accepts the stranger's group %{name}, and goes to all its members", zh: "这将接受陌生人的群 %{name}，并发给它的所有成员" }
people.party_placeholder: { en: "A person or a group", zh: "联系人或群" }
keys.mention: { en: "an unread message mentions you", zh: "有未读消息提到了你" }
