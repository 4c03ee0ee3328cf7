action.new_group: { en: "New group", zh: "新建群" }
action.show_members: { en: "Show the group's members", zh: "查看群成员" }
action.add_members: { en: "Add people to the group", zh: "添加群成员" }
action.invite_into_group: { en: "Copy an invitation into the group", zh: "复制入群邀请" }
action.rename_group: { en: "Rename the group", zh: "修改群名" }
action.leave_group: { en: "Leave the group", zh: "退出群" }

hint.new_group: { en: "new group", zh: "新建群" }
hint.show_members: { en: "members", zh: "成员" }
hint.add_members: { en: "add people", zh: "添加成员" }
hint.invite_into_group: { en: "invitation", zh: "入群邀请" }
hint.rename_group: { en: "rename", zh: "改群名" }
hint.leave_group: { en: "leave", zh: "退群" }

checklist.placeholder: { en: "Tick people, or type a name or a tag", zh: "勾选联系人，或输入名字、拼音、标签" }
checklist.ticked: { en: "%{count} ticked", zh: "已选 %{count} 人" }
checklist.done: { en: "done", zh: "选好了" }

new_group.name: { en: "Name", zh: "群名" }
new_group.with: { en: "With %{names}", zh: "成员：%{names}" }
new_group.make: { en: "make the group", zh: "建群" }

members.not_a_contact: { en: "not a contact · %{address}", zh: "不是联系人 · %{address}" }
members.write: { en: "write", zh: "私聊" }
members.save: { en: "add to contacts", zh: "存为联系人" }
members.remove: { en: "remove", zh: "移出" }
members.remove_title: { en: "Remove a member", zh: "移出成员" }
members.remove_question: { en: "Remove %{who} from %{name}? They keep what they have, and get nothing more.", zh: "要把 %{who} 移出 %{name} 吗？对方会保留已收到的消息，但不会再收到新消息。" }
members.admins_title: { en: "Admins", zh: "管理员" }
members.promote_question: { en: "Make %{who} an admin? An admin can add and remove members, and rename the group.", zh: "要把 %{who} 设为管理员吗？管理员可以添加、移出成员和修改群名。" }
members.demote_question: { en: "Make %{who} an ordinary member again?", zh: "要取消 %{who} 的管理员身份吗？" }
members.promote: { en: "Make admin", zh: "设为管理员" }
members.demote: { en: "Make ordinary", zh: "取消管理员" }
members.promoted: { en: "%{who} is an admin", zh: "%{who} 已是管理员" }
members.demoted: { en: "%{who} is an ordinary member", zh: "%{who} 已是普通成员" }
members.add_title: { en: "Add to %{name}", zh: "添加到 %{name}" }
members.not_added: { en: "Nobody was added", zh: "没有添加任何人" }
members.invitation: { en: "Forward this by any messenger. For seven days, whoever pastes it is added to the group, as soon as your client hears of it.", zh: "用任何聊天工具转发这段话。七天之内，粘贴它的人会在你的客户端收到请求后立即入群。" }
members.join_question: { en: "“%{name}” (%{address}) invites you into the group “%{group}”. Add them and join?", zh: "“%{name}”（%{address}）邀请你加入群“%{group}”。要添加对方并入群吗？" }
members.join: { en: "Add and join", zh: "添加并入群" }
members.leave: { en: "Leave", zh: "退出" }
members.leave_question: { en: "Leave %{name}? Its history stays here, and only an admin can add you again.", zh: "要退出 %{name} 吗？聊天记录会保留，但只有管理员才能把你加回来。" }

group_request.title: { en: "A stranger's group", zh: "陌生人的群" }
group_request.from: { en: "“%{who}” (%{address}), who is not a contact, has added you to “%{name}”", zh: "“%{who}”（%{address}）不是你的联系人，把你加进了群“%{name}”" }
group_request.from_unknown: { en: "Someone has added you to “%{name}”", zh: "有人把你加进了群“%{name}”" }
group_request.members: { en: "In it are %{names}", zh: "群里有 %{names}" }
group_request.accepted: { en: "You are in %{name}", zh: "你已加入 %{name}" }
group_request.ignored: { en: "Ignored %{name} until more comes.", zh: "已忽略 %{name}，有新消息时会再出现。" }
