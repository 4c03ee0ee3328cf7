poll.state.open: { en: "%{voted} of %{members} voted", zh: "%{members} 人中 %{voted} 人已投票" }
poll.state.lapsed: { en: "lapsed", zh: "已失效" }
poll.state.booked: { en: "booked", zh: "已约定" }
poll.state.asked: { en: "can you come?", zh: "你能来吗？" }
poll.state.not_coming: { en: "you are not going", zh: "你不参加" }

poll.step.open: { en: "Poll", zh: "时间投票" }
poll.step.move: { en: "Poll for another time", zh: "改期投票" }
poll.step.vote: { en: "Vote", zh: "投票" }
poll.step.coming: { en: "Coming", zh: "会参加" }
poll.step.not_coming: { en: "Not coming", zh: "不参加" }
poll.step.decide: { en: "Time decided", zh: "时间已定" }
poll.step.cancel: { en: "Poll cancelled", zh: "投票已取消" }
poll.your_vote_for: { en: "Your vote for %{meeting}", zh: "你投过票的时间：%{meeting}" }
poll.booked_over: { en: "%{meeting} is booked for %{time}, as you voted, and clashes with %{title}. Cancel or move one of them.", zh: "%{meeting}已按你的投票定在 %{time}，与“%{title}”冲突。请取消或改期其中一个。" }
poll.none_suits: { en: "none of the times", zh: "都不行" }
poll.and: { en: ", ", zh: "、" }

poll.cannot.left: { en: "You have been out of that group since, so the poll may have changed. Ask its organiser.", zh: "你此后离开过这个群，投票可能已有变化。请问问发起人。" }
poll.cannot.lapsed: { en: "That poll has lapsed: its times have passed, or its organiser has left. Start a new one.", zh: "这次投票已失效：时间都已过去，或发起人已退群。请重新发起。" }
poll.cannot.undecided: { en: "No time is decided yet. Vote for the times that suit you.", zh: "时间还没有定。请先给合适的时间投票。" }
poll.cannot.cancelled: { en: "That poll was cancelled. Start a new one.", zh: "这次投票已取消，请重新发起。" }
poll.cannot.moved: { en: "That meeting has been moved. The meetings command lists its new time.", zh: "这次见面已改期。可用 meetings 命令查看新的时间。" }
poll.cannot.decided: { en: "That poll is decided. To change the time, move the meeting.", zh: "时间已经定了。要换时间，请改期。" }
poll.cannot.over: { en: "That meeting is over. Start a new poll.", zh: "这次见面已经结束，请重新发起投票。" }
poll.cannot.skip_own: { en: "You have decided this meeting, so it is booked for you. Move or cancel it instead.", zh: "这个时间是你定的，已为你约定。如有变化，请改期或取消。" }
poll.only_organiser: { en: "Only %{name}, who started the poll, can decide, move or cancel it. You can change your own vote.", zh: "只有发起人%{name}可以定时间、改期或取消。你可以修改自己的投票。" }
poll.move_is_open: { en: "A poll for another time is already open. Decide or cancel that one: %{id}", zh: "已有一个改期投票在进行。请先定下或取消它：%{id}" }
poll.no_such_time: { en: "The poll has no time %{number}. Choose from 1 to %{most}.", zh: "投票里没有第 %{number} 个时间，请在 1 到 %{most} 之间选择。" }
poll.too_many_times: { en: "A poll has at most %{most} times. Leave some out.", zh: "一次投票最多 %{most} 个时间，请去掉一些。" }
poll.bad_times: { en: "A poll needs one to ten different times. Name them again.", zh: "投票需要 1 到 10 个不同的时间，请重新填写。" }
poll.one_group: { en: "A meeting is with one group, or with people. Name only the group, or each person.", zh: "约见的对象只能是一个群，或者几个人。请只写群名，或逐个写出名字。" }
poll.needs_a_group: { en: "A poll is for a group or several people. Propose a meeting to %{name} instead.", zh: "投票适用于群或多个人。约%{name}请直接发起约见。" }
poll.ambiguous: { en: "%{count} polls match “%{id}”. Give more of the id:", zh: "有 %{count} 个投票符合“%{id}”，请写出更完整的编号：" }
poll.unknown: { en: "No poll has the id “%{id}”. Run check to fetch new ones; poll list shows them.", zh: "没有编号为“%{id}”的投票。可以运行 check 收取新消息，再用 poll list 查看。" }
poll.gone: { en: "That poll is no longer there: it was discarded from the outbox.", zh: "这个投票已不存在：它已从发件箱丢弃。" }

reminder.source: { en: "Reminder", zh: "约见提醒" }
reminder.soon: { en: "in %{wait}, at %{time}: %{meeting}", zh: "%{wait}后（%{time}）：%{meeting}" }
reminder.begun: { en: "began at %{time}: %{meeting}", zh: "已于 %{time} 开始：%{meeting}" }
