view.contacts: { en: "Contacts", zh: "通讯录" }
place.contacts_view: { en: "In the Contacts view", zh: "通讯录" }
place.contacts_search: { en: "In the search of the Contacts view", zh: "通讯录的搜索框" }
keys.has_address: { en: "a contact who has an address, and can be written to", zh: "有地址、可以发消息的联系人" }

action.show_contacts: { en: "Go to the contacts", zh: "切换到通讯录" }
action.sort_contacts: { en: "Sort by name or by last contact", zh: "按名字或最近联系排序" }
action.filter_by_tag: { en: "Filter by tag", zh: "按标签筛选" }
action.filter_by_address: { en: "Filter by who has an address", zh: "按有无地址筛选" }
action.mark_contact: { en: "Mark or unmark this contact", zh: "勾选或取消勾选这位联系人" }
action.mark_up: { en: "Mark upwards", zh: "向上勾选" }
action.mark_down: { en: "Mark downwards", zh: "向下勾选" }
action.mark_range: { en: "Mark from the last mark to here", zh: "从上次勾选处勾选到这里" }
action.mark_all: { en: "Mark or unmark all who are listed", zh: "全选或取消全选列出的联系人" }
action.clear_marks: { en: "Clear the marks", zh: "清除勾选" }
action.tag_marked: { en: "Tag the marked or selected contacts", zh: "给所选联系人加标签" }
action.untag_marked: { en: "Take a tag from the marked or selected contacts", zh: "去掉所选联系人的标签" }
action.invite_marked: { en: "Invite the marked or selected contacts", zh: "邀请所选联系人" }
action.group_marked: { en: "Make a group of the marked or selected contacts", zh: "用所选联系人建群" }
action.export_marked: { en: "Export the marked or selected contacts", zh: "导出所选联系人" }
action.remove_marked: { en: "Remove the marked or selected contacts", zh: "删除所选联系人" }
action.next_button: { en: "To the page, or its next button", zh: "进入详情，或下一个按钮" }
action.previous_button: { en: "The previous button", zh: "上一个按钮" }

hint.show_contacts: { en: "contacts", zh: "通讯录" }
hint.write: { en: "write", zh: "发消息" }
hint.edit_contact: { en: "edit", zh: "编辑" }
hint.merge: { en: "merge", zh: "合并" }
hint.sort_contacts: { en: "sort", zh: "排序" }
hint.filter_by_tag: { en: "by tag", zh: "按标签" }
hint.filter_by_address: { en: "by address", zh: "按地址" }
hint.mark_contact: { en: "mark", zh: "勾选" }
hint.unmark: { en: "unmark", zh: "取消勾选" }
hint.mark_range: { en: "range", zh: "连选" }
hint.mark_all: { en: "mark all", zh: "全选" }
hint.tag_marked: { en: "tag", zh: "加标签" }
hint.untag_marked: { en: "untag", zh: "去标签" }
hint.group_marked: { en: "group", zh: "建群" }
hint.export_marked: { en: "export", zh: "导出" }
hint.remove_marked: { en: "remove", zh: "删除" }
hint.import_contacts: { en: "import", zh: "导入" }
hint.export_contacts: { en: "export all", zh: "全部导出" }
hint.to_the_list: { en: "to the list", zh: "回到列表" }
hint.clear_search: { en: "clear", zh: "清除" }
hint.copy_invitation: { en: "copy and go on", zh: "复制并到下一位" }
hint.save_invitations: { en: "save all", zh: "全部保存" }

chats.all_contacts: { en: "%{key} all contacts", zh: "%{key} 全部联系人" }
chats.none_yet: { en: "No conversations yet", zh: "还没有对话" }
chats.first_from_contacts: { en: "Press %{key} to see your contacts, and Enter there to write to someone or invite them.", zh: "按 %{key} 打开通讯录，在那里按 Enter 给对方发消息或发出邀请。" }

contacts.search: { en: "Name, pinyin, tag, phone or note", zh: "名字、拼音、标签、电话或备注" }
contacts.some_of: { en: "%{shown} of %{all}", zh: "%{shown} / %{all}" }
contacts.by_name: { en: "By name", zh: "按名字" }
contacts.by_last_contact: { en: "Latest first", zh: "按最近联系" }
contacts.any_tag: { en: "Any tag", zh: "不限标签" }
contacts.any_address: { en: "Everyone", zh: "所有人" }
contacts.with_address: { en: "Has address", zh: "有地址" }
contacts.without_address: { en: "No address", zh: "没有地址" }
contacts.none: { en: "No contacts yet.\nPress %{add} to add one, or %{import} to import an address book.", zh: "还没有联系人。\n按 %{add} 添加，或按 %{import} 导入通讯录。" }
contacts.no_match: { en: "Nobody fits. %{key} shows more.", zh: "没有符合的联系人。按 %{key} 显示更多。" }
contacts.marked: { en: "%{count} marked", zh: "已选 %{count} 人" }
contacts.hidden: { en: "%{count} not listed", zh: "%{count} 人未列出" }
contacts.groups: { en: "Groups", zh: "共同群聊" }
contacts.last_contact: { en: "In touch", zh: "最近联系" }
contacts.last_message: { en: "Message", zh: "最近消息" }
contacts.more: { en: "… %{key} shows it all", zh: "… 按 %{key} 查看全部" }

contacts.count: { en: "%{count} contacts", zh: "%{count} 位联系人" }
contacts.count_one: { en: "1 contact", zh: "1 位联系人" }
contacts.and_more: { en: "%{names} and %{more} more", zh: "%{names}，以及另外 %{more} 人" }
contacts.unchanged: { en: "Nothing needed changing", zh: "没有需要修改的内容" }
contacts.undone: { en: "Undid the change to %{count} contacts", zh: "已撤销对 %{count} 位联系人的修改" }
contacts.undone_merges: { en: "Undid %{count} merges", zh: "已撤销 %{count} 次合并" }
contacts.undone_removals: { en: "Undid removing %{count} contacts", zh: "已撤销删除 %{count} 位联系人" }
contacts.merge_two: { en: "Mark just two to merge them", zh: "一次只能合并两位，请只勾选两位" }
contacts.none_fit: { en: "No contact fits those options.", zh: "没有符合这些条件的联系人。" }
contacts.tag_title: { en: "Tag %{who}", zh: "给 %{who} 加标签" }
contacts.untag_title: { en: "Take a tag from %{who}", zh: "去掉 %{who} 的标签" }
contacts.tag_placeholder: { en: "A tag, or its pinyin", zh: "标签或其拼音" }
contacts.new_tag_placeholder: { en: "Choose a tag, or type new ones with commas between", zh: "选择标签，或输入新标签，用逗号分隔" }
contacts.new_tag: { en: "new", zh: "新建" }
contacts.tagged: { en: "Tagged %{who} “%{tags}”", zh: "已给 %{who} 加上「%{tags}」" }
contacts.untagged: { en: "Took “%{tag}” from %{who}", zh: "已去掉 %{who} 的「%{tag}」" }
contacts.remove_question: { en: "Remove these %{count} from the contacts of every OceanBus program? Your history stays, and you can undo this.", zh: "要从所有 OceanBus 程序的通讯录中删除这 %{count} 人吗？聊天记录会保留，此操作可以撤销。" }
contacts.hidden_too: { en: "That includes %{count} marked whom the search or a filter hides.", zh: "其中 %{count} 人已勾选，但被搜索或筛选隐藏了。" }
contacts.export_title: { en: "Export %{who}", zh: "导出 %{who}" }
contacts.export_hint: { en: "Such as ~/friends.vcf or ~/friends.csv", zh: "例如 ~/friends.vcf 或 ~/friends.csv" }
contacts.left_out: { en: "Left out, since they have no address: %{names}.", zh: "没有地址，不会加入：%{names}。" }
contacts.left_out_blocked: { en: "Left out, since you have blocked them: %{names}.", zh: "已被你屏蔽，不会加入：%{names}。" }
contacts.nobody_for_group: { en: "A group needs someone who has an address and is not blocked. Press %{key} to invite them first.", zh: "建群需要至少一位有地址且未被屏蔽的联系人。可以先按 %{key} 邀请对方。" }

contacts.invite_title: { en: "Invite %{who}", zh: "邀请 %{who}" }
contacts.invite_one: { en: "%{name} has no address yet. Forward this by any messenger. Their greeting will arrive as a request, which you link to this contact.", zh: "%{name} 还没有地址。用任何聊天软件转发下面这段话。对方的问候会出现在「新朋友」里，再把它关联到这位联系人即可。" }
contacts.invite_several: { en: "Copy each invitation into any messenger. Each greeting will arrive as a request, which you link to that contact.", zh: "把每份邀请复制到任何聊天软件里发出。对方的问候会出现在「新朋友」里，再把它关联到对应的联系人即可。" }
contacts.need_no_invitation: { en: "Left out, since they have an address: %{names}.", zh: "已有地址，无需邀请：%{names}。" }
contacts.salutation: { en: "Hi %{name},", zh: "%{name}，你好！" }
contacts.enter_address: { en: "Enter their address", zh: "填写对方的地址" }
contacts.save_invitations: { en: "Save them all to a file", zh: "全部保存到文件" }
contacts.copied: { en: "✓ copied", zh: "✓ 已复制" }
contacts.invitations_saved: { en: "Saved %{count} invitations to %{path}", zh: "已把 %{count} 份邀请保存到 %{path}" }
contacts.invitations_saved_one: { en: "Saved 1 invitation to %{path}", zh: "已把 1 份邀请保存到 %{path}" }

help.contacts.sort: { en: "Sort by name, with Han characters by pinyin, or with the latest contact first", zh: "按名字（汉字按拼音）排序，或把最近联系的排在最前" }
help.contacts.tag: { en: "Only those with this tag", zh: "只列出带这个标签的联系人" }
help.contacts.with_address: { en: "Only those who have an address", zh: "只列出有地址的联系人" }
help.contacts.without_address: { en: "Only those who have no address", zh: "只列出没有地址的联系人" }
