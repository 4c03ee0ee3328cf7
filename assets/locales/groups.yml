group.unknown: {en: "You have no group called %{name}. `ocean-chat group list` shows them.", zh: "你没有名为 %{name} 的群。`ocean-chat group list` 会列出所有群。"}
group.ambiguous: {en: "%{count} groups are called %{name}. Give the id of the one you mean:", zh: "有 %{count} 个群叫 %{name}。请给出你所指的那个群的编号："}
group.size: {en: "%{count} members", zh: "%{count} 名成员"}
group.size_one: {en: "1 member", zh: "1 名成员"}
group.not_in_it: {en: "You are no longer in %{name}. An admin can add you again.", zh: "你已不在 %{name} 中。管理员可以重新添加你。"}
group.waits_in_requests: {en: "%{name} is a stranger's group, and nothing automatic is sent to it until you accept it.", zh: "%{name} 是陌生人的群，在你接受之前不会向它自动发送任何内容。"}
group.none: {en: "You are in no group. `ocean-chat group create NAME WHO…` makes one.", zh: "你还没有加入任何群。`ocean-chat group create 群名 WHO…` 可以建群。"}
group.admin: {en: "admin", zh: "管理员"}
group.size_after_leaving: {en: "%{size}, without you", zh: "%{size}，你已不在其中"}
group.created: {en: "Made %{name}, with %{size}.", zh: "已建群 %{name}，共 %{size}。"}
group.has_members: {en: "%{name} now has %{size}.", zh: "%{name} 现有 %{size}。"}
group.has_admins: {en: "The admins of %{name}: %{admins}.", zh: "%{name} 的管理员：%{admins}。"}
group.renamed: {en: "The group is now called %{name}.", zh: "群名已改为 %{name}。"}
group.has_left: {en: "You have left %{name}. Its history stays here.", zh: "你已退出 %{name}。聊天记录仍保留在本机。"}
group.accepted: {en: "You are in %{name}, with %{size}.", zh: "你已加入 %{name}，共 %{size}。"}
group.request_row: {en: "group “%{name}”", zh: "群“%{name}”"}
group.you_first: {en: "You", zh: "你"}
group.you: {en: "you", zh: "你"}
group.comma: {en: ", ", zh: "、"}
group.and_more: {en: "%{names} and %{count} more", zh: "%{names}和另外 %{count} 人"}
group.notice_created: {en: "%{by} made “%{name}” with %{names}", zh: "%{by} 创建了“%{name}”，成员有 %{names}"}
group.notice_created_alone: {en: "%{by} made “%{name}”", zh: "%{by} 创建了“%{name}”"}
group.notice_added: {en: "%{by} added %{names}", zh: "%{by} 添加了 %{names}"}
group.notice_removed: {en: "%{by} removed %{names}", zh: "%{by} 移除了 %{names}"}
group.notice_left: {en: "%{by} left", zh: "%{by} 退出了群"}
group.notice_renamed: {en: "%{by} renamed the group to “%{name}”", zh: "%{by} 把群名改为“%{name}”"}
group.notice_promoted: {en: "%{by} made %{names} an admin", zh: "%{by} 把 %{names} 设为管理员"}
group.notice_demoted: {en: "%{by} made %{names} an ordinary member", zh: "%{by} 取消了 %{names} 的管理员身份"}
group.only_admins: {en: "Only an admin of %{name} can do that. Ask one of them.", zh: "只有 %{name} 的管理员才能这样做。请联系管理员。"}
group.only_creator: {en: "Only the creator of %{name} can name its admins.", zh: "只有 %{name} 的创建者才能任免管理员。"}
group.creator_stays_admin: {en: "The creator is an admin until they leave the group.", zh: "创建者在退群之前始终是管理员。"}
group.senior_admin: {en: "%{name} was an admin before you, so only the creator or an earlier admin can remove them.", zh: "%{name} 比你先成为管理员，只有创建者或更早的管理员才能移除对方。"}
group.leave_instead: {en: "To take yourself out of a group, leave it.", zh: "要移除自己，请退出该群。"}
group.not_a_member: {en: "%{who} is not a member of %{name}. `ocean-chat group show` lists the members.", zh: "%{who} 不是 %{name} 的成员。`ocean-chat group show` 会列出成员。"}
group.ambiguous_member: {en: "%{count} members are called %{who}. Give the address of the one you mean:", zh: "有 %{count} 名成员叫 %{who}。请给出你所指的那位的地址："}
group.no_key: {en: "No key is known for %{name}, and a group is always encrypted. They need Ocean Chat. If they have it, write to them first and wait for their answer, or send them an invitation into the group.", zh: "还没有 %{name} 的密钥，而群聊总是加密的。对方需要使用 Ocean Chat。如果对方已在使用，请先给对方发消息并等待回复，或发给对方一份入群邀请。"}
group.key_unsettled: {en: "The key of %{name} has changed or has not arrived yet. Settle that in your conversation with them first.", zh: "%{name} 的密钥已变更或尚未送达。请先在与对方的对话中处理。"}
group.too_many: {en: "That would make %{count} members, and a group has at most %{most}.", zh: "这样会有 %{count} 名成员，而一个群最多 %{most} 人。"}
group.contacts_name: {en: "A contact is called %{name}, so the name could mean either. Choose another name.", zh: "已有联系人叫 %{name}，这个名字会分不清指的是谁。请换一个群名。"}
group.other_keys: {en: "Your keys have changed since you joined %{name}, so its members would not believe this. Ask an admin to remove you and add you again.", zh: "加入 %{name} 之后你的密钥变了，成员们不会认可这项操作。请让管理员先移除你，再重新添加。"}
group.file_still_going: {en: "A file of yours is still on its way to %{name}. Leave once it has gone, or drop it with `ocean-chat outbox discard %{id}`.", zh: "你发往 %{name} 的文件还在发送中。请等它发完再退群，或用 `ocean-chat outbox discard %{id}` 放弃它。"}
group.damaged: {en: "The records of %{name} are damaged here. They are mended with the next message in the group.", zh: "本机上 %{name} 的记录已损坏。群里有下一条消息时会自动修复。"}
group.too_many_changes: {en: "%{name} has had as many changes as a group can hold. Make a new group.", zh: "%{name} 的变更次数已达上限。请新建一个群。"}
group.change_too_large: {en: "This change is too large to send. Add fewer people at a time, or make a new group.", zh: "这项变更太大，无法发送。请分几次添加，或新建一个群。"}
group.invitation_spent: {en: "That invitation no longer leads into the group. Ask for a new one.", zh: "那份邀请已不能用来入群。请索取一份新的。"}
group.invitation_text: {en: "%{name} invites you into the group “%{group}” on Ocean Chat. Start ocean-chat and paste this whole message:\n%{link}", zh: "%{name} 邀请你加入 Ocean Chat 上的群“%{group}”。运行 ocean-chat，把这条消息整段粘贴进去：\n%{link}"}
group.asked_to_join: {en: "You are added to “%{group}” when %{name} is next online. On a server that is not an Ocean Chat hub, they have to accept your request first.", zh: "%{name} 下次上线时，你就会被加入“%{group}”。如果服务器不是 Ocean Chat 自带的，对方需要先接受你的请求。"}
help.group.about: {en: "Make groups, and manage their members", zh: "建群并管理成员"}
help.group.create.about: {en: "Make a group of up to 100 people who use Ocean Chat", zh: "建一个群，成员最多 100 人，都须使用 Ocean Chat"}
help.group.create.name: {en: "What the group is called", zh: "群名"}
help.group.add.about: {en: "Add members, who see nothing from before", zh: "添加成员；新成员看不到之前的消息"}
help.group.remove.about: {en: "Remove members", zh: "移除成员"}
help.group.rename.about: {en: "Rename a group, for all its members", zh: "修改群名，对所有成员生效"}
help.group.rename.name: {en: "The new name", zh: "新的群名"}
help.group.admin.about: {en: "Make members admins of a group that you made", zh: "在你创建的群里把成员设为管理员"}
help.group.admin.remove: {en: "Make them ordinary members again", zh: "改回普通成员"}
help.group.leave.about: {en: "Leave a group, keeping its history", zh: "退群，保留聊天记录"}
help.group.accept.about: {en: "Accept a stranger's group", zh: "接受陌生人的群"}
help.group.invite.about: {en: "Print an invitation that leads into a group, good for seven days", zh: "输出一份入群邀请，七天内有效"}
help.group.show.about: {en: "Print a group with its members", zh: "输出群及其成员"}
help.group.list.about: {en: "List your groups", zh: "列出你的群"}
help.any.group: {en: "A group's name or id", zh: "群名或群编号"}
group.accept_first: {en: "%{name} is a stranger's group, which waits in Requests. To take part, run `ocean-chat group accept %{id}`.", zh: "%{name} 是陌生人的群，还在「新朋友」里等待处理。要加入，请运行 `ocean-chat group accept %{id}`。"}
group.and_contact: {en: "Both a contact and a group are called %{name}. Write %{contact} for the contact, or %{id} for the group.", zh: "有一位联系人和一个群都叫 %{name}。指联系人请写 %{contact}，指群请写 %{id}。"}
