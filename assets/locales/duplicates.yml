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
merge.certain_pairs: { en: "%{count} pairs are certain. `ocean-chat duplicates merge` previews and merges them.", zh: "其中 %{count} 对确定重复，可用 `ocean-chat duplicates merge` 预览并合并。" }
merge.certain_pairs_one: { en: "%{count} pair is certain. `ocean-chat duplicates merge` previews and merges it.", zh: "其中 %{count} 对确定重复，可用 `ocean-chat duplicates merge` 预览并合并。" }
merge.would_merge: { en: "%{contacts} contacts would become %{people}", zh: "%{contacts} 个联系人将合并为 %{people} 个" }
merge.question: { en: "Merge them?", zh: "要合并吗？" }

evidence.same_address: { en: "Both have the address %{shared}", zh: "两人的地址相同：%{shared}" }
evidence.same_phone: { en: "Both have the phone number %{shared}", zh: "两人的电话相同：%{shared}" }
evidence.same_ending: { en: "Both have %{shared}, one of them without its area code", zh: "两人都有号码 %{shared}，其中一个没写区号" }
evidence.same_email: { en: "Both have the email address %{shared}", zh: "两人的邮箱相同：%{shared}" }
evidence.same_name: { en: "They have the same name", zh: "两人同名" }
evidence.decorated: { en: "The same name, written another way", zh: "名字相同，只是写法不同" }
evidence.alias: { en: "One is also known by the other's name", zh: "其中一位的别名就是另一位的名字" }
evidence.fuller: { en: "One name is a fuller form of the other", zh: "一个名字是另一个的完整写法" }
evidence.traditional: { en: "The names look like one in simplified and traditional characters", zh: "两个名字像是同一个名字的简体和繁体" }
evidence.pinyin: { en: "One name is the other in pinyin", zh: "一个名字是另一个的拼音" }
evidence.nickname: { en: "The same surname, and one given name is a form of the other", zh: "姓相同，一个名是另一个的昵称" }
evidence.spelling: { en: "The names are spelled almost alike", zh: "两个名字的拼写几乎一样" }
evidence.homophone: { en: "The names sound the same, and differ in one character", zh: "两个名字同音，只差一个字" }
evidence.partial: { en: "The names are partly alike", zh: "两个名字部分相符" }
evidence.same_notes: { en: "They have the same notes", zh: "两人的备注相同" }
evidence.hinted: { en: "Another program says %{reason}: %{detail}", zh: "其他程序的提示（%{reason}）：%{detail}" }
evidence.different_names: { en: "Their names differ", zh: "两人的名字不同" }
evidence.family: { en: "The same surname with different given names, as in a family", zh: "同姓不同名，可能是一家人" }
evidence.told_apart: { en: "The names are written to tell two people apart", zh: "名字的写法表明这是两个人" }
evidence.switchboard: { en: "%{shared} is a shared line, so it proves nothing", zh: "%{shared} 是多人共用的号码，不能说明问题" }
evidence.shared_mailbox: { en: "%{shared} is a shared mailbox, so it proves nothing", zh: "%{shared} 是多人共用的邮箱，不能说明问题" }
evidence.different_extensions: { en: "They have different extensions", zh: "两人的分机号不同" }
evidence.different_phones: { en: "They have different phone numbers", zh: "两人的电话不同" }
evidence.different_emails: { en: "They have different email addresses", zh: "两人的邮箱不同" }
evidence.different_addresses: { en: "They have different OceanBus addresses", zh: "两人的 OceanBus 地址不同" }
evidence.different_notes: { en: "Their notes differ", zh: "两人的备注不同" }
evidence.namesakes: { en: "The name fits someone else in your contacts too", zh: "通讯录里还有别人也叫这个名字" }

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
help.duplicates.merge.about: { en: "Merge all duplicates that are certain, after a preview", zh: "预览后合并所有确定重复的联系人" }
help.duplicates.merge.dry_run: { en: "Show what would be merged, and change nothing", zh: "只显示将要合并的内容，不做修改" }
help.merge.about: { en: "Make one contact of two, keeping everything of both", zh: "把两位联系人合并为一位，双方的信息都会保留" }
help.merge.keep: { en: "The contact whose name and first address stay", zh: "保留名字和首选地址的那一位" }
help.merge.drop: { en: "The contact that is merged in and archived", zh: "被并入并归档的那一位" }
help.undo.about: { en: "Take back the last change to your contacts", zh: "撤销对通讯录的上一次修改" }
