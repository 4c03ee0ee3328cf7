queue.position: { en: "%{kind} · %{number} of %{count}", zh: "%{kind} · 第 %{number} 项，共 %{count} 项" }
queue.kind: { en: "%{kind} (%{count})", zh: "%{kind}（%{count}）" }
queue.back: { en: "Back", zh: "上一项" }
queue.skip: { en: "Skip", zh: "跳过" }
queue.undo: { en: "Undo", zh: "撤销" }
queue.next: { en: "Next", zh: "下一项" }
queue.answered: { en: "Answered", zh: "已处理" }
queue.answered_words: { en: "You have answered this one.", zh: "这一项已经处理过了。" }
queue.finished: { en: "Review finished", zh: "本轮结束" }
queue.nothing_left: { en: "%{answered} answered. Nothing is waiting.", zh: "已处理 %{answered} 项，没有待处理的事项了。" }
queue.some_left: { en: "%{answered} answered, and %{left} left for later.", zh: "已处理 %{answered} 项，%{left} 项留待以后。" }
queue.keys: { en: "Changed keys", zh: "密钥变更" }
queue.deals: { en: "Deals", zh: "交易" }
queue.enquiries: { en: "Enquiries", zh: "询价" }
queue.approvals: { en: "Approvals", zh: "待批准" }
queue.meetings: { en: "Meetings", zh: "约见" }
queue.polls: { en: "Polls", zh: "投票" }
queue.requests: { en: "Requests", zh: "新朋友" }
queue.groups: { en: "Groups", zh: "入群邀请" }
queue.duplicates: { en: "Duplicates", zh: "疑似重复" }
queue.names: { en: "Names", zh: "新名字" }

action.review_duplicates: { en: "Go through likely duplicates", zh: "逐个处理疑似重复的联系人" }
action.review_names: { en: "Go through suggested names", zh: "逐个处理建议添加的名字" }
action.merge_certain: { en: "Merge all certain duplicates", zh: "合并所有确定重复的联系人" }
certain.button: { en: "All certain…", zh: "合并所有确定的…" }
certain.title: { en: "Merge all certain duplicates?", zh: "合并所有确定重复的联系人？" }
certain.summary: { en: "%{contacts} contacts become %{people}. Each line is one person, and one undo takes all back.", zh: "%{contacts} 个联系人将合并为 %{people} 个。每行是同一个人，撤销一次即可全部恢复。" }
certain.merge: { en: "Merge all", zh: "全部合并" }
certain.done: { en: "Merged %{contacts} contacts into %{people}", zh: "已把 %{contacts} 个联系人合并为 %{people} 个" }
certain.changed: { en: "Left as they were, since they changed after the preview: %{names}", zh: "这些联系人在预览之后有了变化，所以没有合并：%{names}" }
certain.none: { en: "No duplicate is certain enough to be merged without a look.", zh: "没有确定到可以直接合并的重复联系人。" }

alias.button: { en: "Someone I have…", zh: "是已有的联系人…" }
alias.title: { en: "%{name} is another name of", zh: "「%{name}」是谁的别名" }
alias.may_be: { en: "May be your contact %{names}", zh: "可能是你的联系人 %{names}" }
requests.this_is: { en: "This is %{name}", zh: "这就是 %{name}" }
