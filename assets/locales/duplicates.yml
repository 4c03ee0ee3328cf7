review.badge: { en: "%{count} to review", zh: "%{count} 项待处理" }
review.later: { en: "Later", zh: "以后再说" }
review.enter: { en: "%{key}, Tab or a click to answer", zh: "按 %{key}、Tab 或点击后作答" }
review.put_off: { en: "Left for later · %{key} opens it", zh: "已留待以后处理 · 按 %{key} 打开" }
review.hint_answer: { en: "answer", zh: "作答" }
review.hint_typing: { en: "Typing", zh: "直接打字" }
review.hint_typing_goes: { en: "still goes to your message", zh: "继续写消息" }
review.hint_later: { en: "later", zh: "以后再说" }
action.review: { en: "Review what is waiting", zh: "查看待处理事项" }
hint.review: { en: "review", zh: "待处理" }
action.undo: { en: "Undo the last change to contacts", zh: "撤销对通讯录的上一次修改" }
action.merge: { en: "Merge this contact with another", zh: "把此联系人与另一位合并" }

merge.title: { en: "The same person?", zh: "是同一个人吗？" }
merge.pick: { en: "Merge into %{name}", zh: "并入 %{name}" }
merge.same_address: { en: "Both have the address %{shared}", zh: "两人的地址相同：%{shared}" }
merge.same_phone: { en: "Both have the phone number %{shared}", zh: "两人的电话相同：%{shared}" }
merge.same_email: { en: "Both have the email address %{shared}", zh: "两人的邮箱相同：%{shared}" }
merge.same_name: { en: "They have the same name", zh: "两人同名" }
merge.similar_names: { en: "Their names are %{percent}% alike", zh: "两人名字的相似度为 %{percent}%" }
merge.by_choice: { en: "You chose these two", zh: "你选择了这两位" }
merge.changed: { en: "One of them has just changed, so nothing was merged. This is how they stand now.", zh: "其中一位的资料刚刚有了变化，所以没有合并。下面是最新的情况。" }
merge.kept: { en: "Keep", zh: "保留" }
merge.dropped: { en: "Merge in", zh: "并入" }
merge.result: { en: "Result", zh: "合并后" }
merge.aliases: { en: "Aliases", zh: "别名" }
merge.phones: { en: "Phones", zh: "电话" }
merge.emails: { en: "Emails", zh: "邮箱" }
merge.notes: { en: "Notes", zh: "备注" }
merge.promise: { en: "Both histories and other programs' data are kept. It can be undone.", zh: "两边的聊天记录和其他程序的数据都会保留，合并后可以撤销。" }
merge.merge: { en: "Merge", zh: "合并" }
merge.not_the_same: { en: "Not the same person", zh: "不是同一个人" }
merge.swap: { en: "Swap", zh: "对调" }
merge.done: { en: "Merged %{drop} into %{keep}", zh: "已把 %{drop} 并入 %{keep}" }
merge.told_apart: { en: "%{one} and %{other} are different people", zh: "已记住：%{one} 和 %{other} 不是同一个人" }
merge.same_contact: { en: "name two different saved contacts", zh: "请指定两位不同的已保存联系人" }
merge.none: { en: "No likely duplicates.", zh: "没有疑似重复的联系人。" }

undo.offer: { en: "%{key} undoes it", zh: "按 %{key} 撤销" }
undo.command: { en: "`ocean-chat undo` takes it back.", zh: "可用 `ocean-chat undo` 撤销。" }
undo.added: { en: "Undid adding %{name}", zh: "已撤销添加 %{name}" }
undo.merged: { en: "Undid the merge into %{name}", zh: "已撤销对 %{name} 的合并" }
undo.changed: { en: "Undid the last change to %{name}", zh: "已撤销对 %{name} 的上一次修改" }
undo.other: { en: "Undid the last change to your contacts", zh: "已撤销对通讯录的上一次修改" }
undo.nothing_left: { en: "That change has been overwritten since, so nothing was left to undo", zh: "那次修改此后已被覆盖，没有可撤销的内容" }
undo.nothing: { en: "there is no change to your contacts left to undo", zh: "没有可以撤销的通讯录修改" }

help.duplicates.about: { en: "List contacts that may be the same person", zh: "列出可能是同一个人的联系人" }
help.duplicates.dismiss.about: { en: "Remember that two contacts are different people", zh: "记住这两位联系人不是同一个人" }
help.duplicates.dismiss.a: { en: "One of them", zh: "其中一位" }
help.duplicates.dismiss.b: { en: "The other", zh: "另一位" }
help.merge.about: { en: "Make one contact of two, keeping everything of both", zh: "把两位联系人合并为一位，双方的信息都会保留" }
help.merge.keep: { en: "The contact whose name and first address stay", zh: "保留名字和首选地址的那一位" }
help.merge.drop: { en: "The contact that is merged in and archived", zh: "被并入并归档的那一位" }
help.undo.about: { en: "Take back the last change to your contacts", zh: "撤销对通讯录的上一次修改" }
