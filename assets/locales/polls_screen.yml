action.vote: { en: "Vote for my free times", zh: "给我有空的时间投票" }
action.attend: { en: "Say that I am coming", zh: "答复我会参加" }
action.decide_poll: { en: "Decide the poll's time", zh: "定下投票的时间" }
action.open_poll: { en: "Open the poll", zh: "打开时间投票" }
hint.vote: { en: "vote", zh: "投票" }
hint.attend: { en: "I'm coming", zh: "我参加" }
hint.decide_poll: { en: "decide", zh: "定时间" }
hint.open_poll: { en: "open", zh: "打开" }

poll_card.poll: { en: "Poll", zh: "时间投票" }
poll_card.your_vote: { en: "your vote", zh: "等你投票" }
poll_card.your_decision: { en: "you decide", zh: "等你来定" }
poll_card.day: { en: "%{weekday} %{day}", zh: "%{day}日%{weekday}" }
poll_card.others: { en: "%{count} others", zh: "其他 %{count} 人" }
poll_card.others_one: { en: "%{count} other", zh: "其他 %{count} 人" }
poll_card.and_more: { en: "%{names} and %{count} more", zh: "%{names}，另有 %{count} 人" }
poll_card.coming: { en: "Coming: %{names}", zh: "参加：%{names}" }
poll_card.asked: { en: "Yet to answer: %{names}", zh: "待答复：%{names}" }
poll_card.not_coming: { en: "Not coming: %{names}", zh: "不参加：%{names}" }
poll_card.suits: { en: "Can: %{names}", zh: "可以：%{names}" }
poll_card.does_not_suit: { en: "Cannot: %{names}", zh: "不行：%{names}" }
poll_card.silent: { en: "Yet to vote: %{names}", zh: "未投票：%{names}" }
poll_card.clashes: { en: "Clashes with your calendar", zh: "与你的日程冲突" }
poll_card.numbered: { en: "%{numbers}: %{words}", zh: "%{numbers}：%{words}" }
poll_card.suggested: { en: "[✓] your free times, not sent yet", zh: "[✓] 是你有空的时间，尚未发出" }
poll_card.none_free: { en: "You are free at none of these", zh: "这些时间你都没空" }
poll_card.zone: { en: "In your time; offered in %{zone}", zh: "已换算成你的时间，发起人在 %{zone}" }
poll_card.change: { en: "change", zh: "修改" }
poll_card.drop_out: { en: "drop out", zh: "不去了" }
poll_card.answer: { en: "answer", zh: "答复" }
poll_card.unknown: { en: "Voted in a poll that has not reached you", zh: "参加了一个你还没收到的投票" }
poll_card.times: { en: "%{count} times", zh: "%{count} 个时间" }

poll_dialog.vote: { en: "Vote", zh: "投票" }
poll_dialog.decide: { en: "Decide", zh: "就定这个" }
poll_dialog.cancel_poll: { en: "Cancel poll", zh: "取消投票" }
poll_dialog.come: { en: "I'm coming", zh: "我参加" }
poll_dialog.decline: { en: "I can't", zh: "我不参加" }
poll_dialog.drop_out: { en: "Drop out", zh: "不去了" }
poll_dialog.hint_time: { en: "time", zh: "选时间" }
poll_dialog.suggested: { en: "Your free times are ticked. Only the ticks are sent.", zh: "已勾选你有空的时间。只会发出勾选结果，别人看不到你的日历。" }
poll_dialog.voting: { en: "If a time that you tick is chosen, it is booked for you.", zh: "你勾选的时间一旦被选定，就会为你约定。" }
poll_dialog.nothing_ticked: { en: "With nothing ticked, your vote says that none of these suits you.", zh: "什么都不勾选就投票，表示这些时间都不行。" }
poll_dialog.deciding: { en: "Deciding books it for those who can, and asks the rest.", zh: "定下后，可以的人直接约定，其余的人会收到询问。" }
poll_dialog.voted: { en: "Your vote is on its way", zh: "你的投票正在发出" }
poll_dialog.booked: { en: "Booked", zh: "已约定" }
poll_dialog.declined: { en: "The group is told that you are not coming", zh: "已告诉大家你不参加" }
poll_dialog.decided_meanwhile: { en: "A time was decided just now, so your vote was not sent. Open the poll to say whether you are coming.", zh: "时间刚刚已经定了，你的投票没有发出。请打开投票，答复是否参加。" }

offer.poll_in: { en: "Opens a poll in %{name} · %{count} members", zh: "在「%{name}」发起时间投票 · %{count} 人" }
offer.poll_in_new_group: { en: "Opens a poll in a new group with %{names}", zh: "与%{names}新建一个群，并发起时间投票" }
offer.poll_sent: { en: "Poll on its way to %{name}", zh: "投票正在发给「%{name}」" }
offer.suggested_times: { en: "Left empty, it offers these times:", zh: "留空则提供这些时间：" }
offer.place_open: { en: "A poll may leave the place open", zh: "投票可以先不定地点" }
