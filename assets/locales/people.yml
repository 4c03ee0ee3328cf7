people.find_title: { en: "Find a contact", zh: "查找联系人" }
people.placeholder: { en: "A name, pinyin, initials, tag or note", zh: "名字、拼音、首字母、标签或备注" }
action.find_contact: { en: "Find a contact", zh: "查找联系人" }
hint.find_contact: { en: "find", zh: "查找" }
action.show_contact: { en: "Show this contact's page", zh: "查看联系人详情" }
hint.show_contact: { en: "details", zh: "详情" }
action.edit_contact: { en: "Edit or rename this contact", zh: "编辑或重命名联系人" }
action.remove_contact: { en: "Remove this contact", zh: "删除联系人" }

people.aliases: { en: "Aliases", zh: "别名" }
people.phones: { en: "Phones", zh: "电话" }
people.emails: { en: "Emails", zh: "邮箱" }
people.notes: { en: "Notes", zh: "备注" }
people.addresses: { en: "Addresses", zh: "地址" }
people.addresses_hint: { en: "Messages go to the first", zh: "消息发往第一个地址" }
people.address_later: { en: "Paste it, or leave it for later", zh: "粘贴对方的地址，也可以以后再填" }
people.last_contact: { en: "Last contact", zh: "最近联系" }
people.never: { en: "never", zh: "从未联系" }
people.id: { en: "Id", zh: "编号" }
people.apps: { en: "Other programs", zh: "其他程序" }
people.edit: { en: "Edit", zh: "编辑" }
people.edit_title: { en: "Edit %{name}", zh: "编辑 %{name}" }
people.save: { en: "save", zh: "保存" }
people.remove: { en: "Remove", zh: "删除" }
people.remove_question: { en: "Remove %{name} from the contacts of every OceanBus program? Your history stays, and you can undo this.", zh: "要从所有 OceanBus 程序的通讯录中删除 %{name} 吗？聊天记录会保留，此操作可以撤销。" }
people.removed: { en: "Removed %{name}", zh: "已删除 %{name}" }
people.page_gone: { en: "This contact has just been removed or merged elsewhere.", zh: "这位联系人刚刚在别处被删除或合并了。" }

people.nobody_named: { en: "say whom you mean, by name, alias, id or OpenID", zh: "请用名字、别名、编号或 OpenID 指明是谁" }
people.did_you_mean: { en: "nobody is called exactly %{name}. Did you mean:", zh: "没有正好叫 %{name} 的联系人。你要找的是不是：" }
people.which_one: { en: "Type the number of the one you mean, or Enter to cancel:", zh: "输入序号选择，直接回车取消：" }
people.offer_to_add: { en: "Nobody is called %{name}. Add them as a contact?", zh: "没有叫 %{name} 的联系人。现在添加吗？" }
people.their_address: { en: "Their address (Enter for none):", zh: "对方的地址（没有则直接回车）：" }
people.address_taken: { en: "that address belongs to another contact. Merge the two, or take it from them first:", zh: "该地址属于另一位联系人。请合并两人，或先从对方那里删去：" }
people.long_notes: { en: "notes hold at most %{most} characters. Shorten them.", zh: "备注最多 %{most} 个字符，请删减。" }
people.bad_item: { en: "a tag, alias, phone or email holds at most %{most} characters, on one line", zh: "标签、别名、电话或邮箱最多 %{most} 个字符，且不能换行" }
people.no_items: { en: "name at least one, with commas between several", zh: "请至少写一项，多项之间用逗号分隔" }
people.no_such_item: { en: "that contact has no “%{item}”, so nothing was changed. See `ocean-chat show WHO`.", zh: "该联系人没有「%{item}」，未做任何修改。可用 `ocean-chat show 联系人` 查看。" }

help.show.about: { en: "Show all that is known of a contact", zh: "显示联系人的全部信息" }
help.remove.about: { en: "Remove a contact, keeping your history", zh: "删除联系人，保留聊天记录" }
help.rename.about: { en: "Change what you call a contact", zh: "修改联系人的名字" }
help.rename.name: { en: "The new name", zh: "新名字" }
help.tag.about: { en: "Add or remove a contact's tags", zh: "添加或删除联系人的标签" }
help.tag.items: { en: "Tags, separated by commas", zh: "标签，用逗号分隔" }
help.tag.remove: { en: "Remove these tags", zh: "删除这些标签" }
help.alias.about: { en: "Add or remove other names for a contact", zh: "添加或删除联系人的别名" }
help.alias.items: { en: "Aliases, separated by commas", zh: "别名，用逗号分隔" }
help.alias.remove: { en: "Remove these aliases", zh: "删除这些别名" }
help.note.about: { en: "Set a contact's notes", zh: "设置联系人的备注" }
help.note.text: { en: "The notes, or - to read standard input; empty text clears them", zh: "备注内容；写 - 则从标准输入读取，留空则清除" }
help.note.append: { en: "Add a line to the notes that are there", zh: "在原有备注后追加一行" }
