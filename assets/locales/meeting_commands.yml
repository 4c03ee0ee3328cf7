meeting_commands.one_time: { en: "Only a poll takes several times. Give one, or write “A or B” to offer the first that is free.", zh: "只有投票可以给出多个时间。请只写一个，或写成“A或B”，提议其中第一个空闲的。" }
meeting_commands.split_time: { en: "“%{words}” could be one time or two. Put each time in quotes, with its own day.", zh: "“%{words}”既可能是一个时间，也可能是两个。请给每个时间加上引号，并分别写明哪一天。" }
meeting_commands.other_meeting: { en: "That does not describe the meeting of %{time}: %{meeting}. Nothing was sent. The meetings command lists them all.", zh: "这与 %{time} 的约见不符：%{meeting}。没有发出任何消息，可用 meetings 命令查看全部。" }
meeting_commands.other_is_left: { en: "If you meant another meeting with them, run the command again.", zh: "如果你指的是和对方的另一次见面，请再运行一次该命令。" }
meeting_commands.no_counter_in_group: { en: "A group votes, and does not counter. Use poll vote, or open another poll with poll create.", zh: "群里用投票定时间，不能改约。请用 poll vote 投票，或用 poll create 另发起一个。" }
meeting_commands.no_single_poll: { en: "You have no open poll in %{name}, or several. Find it with poll list, and use poll cancel.", zh: "你在%{name}里没有进行中的投票，或者不止一个。请用 poll list 查看，再用 poll cancel 取消。" }
meeting_commands.poll_is_open: { en: "No time is decided in %{name} yet. Find the poll with poll list, and use poll vote.", zh: "%{name}还没有定下时间。请用 poll list 查看，再用 poll vote 投票。" }
meeting_commands.not_asked: { en: "No meeting of %{name} waits for your answer. Run check to fetch news; poll list shows the polls.", zh: "%{name}没有等你答复的约见。可以运行 check 收取新消息，再用 poll list 查看投票。" }
meeting_commands.group_made: { en: "Made the group “%{name}” for this poll.", zh: "已为这次投票建群“%{name}”。" }
meeting_commands.no_polls: { en: "No polls yet. Try: ocean-chat meet \"dinner with Alice and Bob on Friday or Saturday\"", zh: "还没有投票。试试：ocean-chat meet \"约老王和小陈周五或周六吃晚饭\"" }

meeting_commands.voted: { en: "You voted for %{times}", zh: "你投给了 %{times}" }
meeting_commands.voted_none: { en: "You voted that none of the times suits you.", zh: "你已表示这些时间都不行。" }
meeting_commands.voted_free: { en: "You voted for your free times: %{times}", zh: "你投给了自己空闲的时间：%{times}" }
meeting_commands.voted_none_free: { en: "You are free at none of the times, and voted so. To change that, vote again with their numbers.", zh: "这些时间你都没空，已投“都不行”。如需更改，请写上序号再投一次。" }
meeting_commands.poll_in: { en: "%{name} (%{status})", zh: "%{name}（%{status}）" }
meeting_commands.times: { en: "%{count} times", zh: "%{count} 个时间" }
meeting_commands.times_one: { en: "1 time", zh: "1 个时间" }
meeting_commands.votes: { en: "%{count} votes", zh: "%{count} 票" }
meeting_commands.votes_one: { en: "1 vote", zh: "1 票" }
meeting_commands.best: { en: "best", zh: "最合适" }
meeting_commands.decided: { en: "decided", zh: "已定" }
meeting_commands.free: { en: "You are free", zh: "你有空" }
meeting_commands.outside_hours: { en: "Outside your hours", zh: "不在你的空闲时段内" }
meeting_commands.organiser: { en: "organiser", zh: "发起人" }
meeting_commands.coming: { en: "coming", zh: "会参加" }
meeting_commands.asked: { en: "asked", zh: "待答复" }
meeting_commands.not_coming: { en: "not coming", zh: "不参加" }
meeting_commands.unsent: { en: "A step of yours is still in the outbox, so not everyone knows of it yet.", zh: "你有一条消息还在发件箱里，还不是所有人都知道。" }
meeting_commands.to_vote: { en: "To vote: ocean-chat poll vote %{id} N… (no N for your free times)", zh: "投票：ocean-chat poll vote %{id} 序号…（不写序号则投给你空闲的时间）" }
meeting_commands.to_answer: { en: "To come: ocean-chat poll vote %{id} %{number} (or --none)", zh: "参加：ocean-chat poll vote %{id} %{number}（不参加则写 --none）" }
meeting_commands.to_decide: { en: "To decide: ocean-chat poll decide %{id} N", zh: "定下时间：ocean-chat poll decide %{id} 序号" }

meeting_commands.field.title: { en: "What", zh: "主题" }
meeting_commands.field.length: { en: "Length", zh: "时长" }
meeting_commands.field.unclear: { en: "%{words} (unclear)", zh: "%{words}（待确认）" }
meeting_commands.field.suggested: { en: "%{time} (from your free time)", zh: "%{time}（来自你的空闲时间）" }
meeting_commands.field.group: { en: "%{group} (a poll in the group)", zh: "%{group}（在群里投票）" }
meeting_commands.field.their_group: { en: "%{names} (a poll in the group “%{group}”)", zh: "%{names}（在群“%{group}”里投票）" }
meeting_commands.field.new_group: { en: "%{names} (a poll in a new group)", zh: "%{names}（新建一个群来投票）" }
meeting_commands.ask.people: { en: "With whom? Put commas between names.", zh: "约谁？多个人请用逗号隔开。" }
meeting_commands.ask.instead: { en: "Who is meant by “%{name}”? Enter alone leaves them out.", zh: "“%{name}”指的是谁？直接回车则不约这个人。" }
meeting_commands.ask.time: { en: "When?", zh: "什么时候？" }
meeting_commands.ask.place: { en: "Where?", zh: "在哪里？" }
meeting_commands.ask.place_if_any: { en: "Where? Enter alone leaves it open.", zh: "在哪里？直接回车则地点待定。" }
meeting_commands.ask.notes: { en: "Notes:", zh: "备注：" }
meeting_commands.ask.title: { en: "Title:", zh: "主题：" }
meeting_commands.ask.length: { en: "How long?", zh: "多长时间？" }
meeting_commands.ask.correction: { en: "Change 1 who, 2 when, 3 where, 4 notes, 5 title or 6 length? Enter cancels.", zh: "要修改哪一项：1 对象、2 时间、3 地点、4 备注、5 主题、6 时长？回车则取消。" }

help.date.about: { en: "Propose, answer, move or cancel a meeting", zh: "发起、答复、改期或取消一次约见" }
help.date.kind: { en: "What to do. An accept books the time; move and cancel change what is booked", zh: "要做的事：提议、改约、接受、拒绝、撤回，或给已约定的见面改期、取消" }
help.date.time: { en: "ISO 8601, or words such as “Friday 7pm”. In a counter or move, “3pm” keeps the day. A group takes several", zh: "ISO 8601 时间，或“周五晚上七点”这样的说法。改约或改期时只写钟点则日期不变；对群可以写多次" }
help.date.location: { en: "The place. A counter or move without one keeps it", zh: "地点；改约或改期时不写则沿用原地点" }
help.date.title: { en: "What the meeting is, such as Dinner", zh: "主题，例如“晚饭”" }
help.date.notes: { en: "A note for the other side", zh: "给对方的备注" }
help.date.minutes: { en: "How long it lasts [default: what fits the title, else 120]", zh: "时长，以分钟计［默认：视主题而定，否则 120］" }
help.date.round: { en: "With --id: the round that you are answering. Any other is refused", zh: "与 --id 同用：要答复的是第几轮；不是这一轮则不答复" }
help.date.force: { en: "Go ahead even if it clashes with your calendar", zh: "即使与日程冲突也继续" }
help.meet.about: { en: "Propose a meeting in one sentence; several people or a group get a poll", zh: "用一句话发起约见；约多个人或一个群则发起投票" }
help.meet.sentence: { en: "Who, when and where, in English or Chinese", zh: "约谁、什么时候、在哪里，中英文均可" }
help.meet.dry_run: { en: "Show how it is read, and send nothing", zh: "只显示理解的结果，不发送" }
help.meet.force: { en: "Go ahead even if it clashes with your calendar", zh: "即使与日程冲突也继续" }
help.meetings.about: { en: "List meetings, negotiations and decided polls", zh: "列出约见，包括已定下时间的投票" }
help.meetings.show.about: { en: "Report a meeting's result, with every round or vote", zh: "显示一次约见的结果，以及每一轮或每一票" }
help.meetings.show.with: { en: "Whose meeting, when two people use the same id", zh: "多人使用同一编号时，指明是和谁的约见" }
help.poll.about: { en: "Choose a meeting's time in a group", zh: "在群里投票决定见面时间" }
help.poll.create.about: { en: "Ask a group which times suit them", zh: "问问群里哪些时间合适" }
help.poll.create.group: { en: "The group's name or id", zh: "群的名字或编号" }
help.poll.create.time: { en: "Up to ten times, each ISO 8601 or words in quotes [default: some of your free times]", zh: "最多十个时间，每个是 ISO 8601 时间或加引号的说法［默认：你的几个空闲时间］" }
help.poll.create.location: { en: "The place", zh: "地点" }
help.poll.create.title: { en: "What the meeting is, such as Dinner", zh: "主题，例如“晚饭”" }
help.poll.create.minutes: { en: "How long it lasts [default: what fits the title, else 120]", zh: "时长，以分钟计［默认：视主题而定，否则 120］" }
help.poll.create.notes: { en: "A note for the group", zh: "给大家的备注" }
help.poll.create.force: { en: "Go ahead even if every time clashes with your calendar", zh: "即使所有时间都与日程冲突也继续" }
help.poll.vote.about: { en: "Say which times suit you. One that is then decided is booked", zh: "选出你方便的时间；其中被定下的会直接约定" }
help.poll.vote.numbers: { en: "The times' numbers, from 1 [default: your free times]", zh: "时间的序号，从 1 开始［默认：你空闲的时间］" }
help.poll.vote.none: { en: "None of them suits you", zh: "这些时间都不行" }
help.poll.vote.force: { en: "Go ahead even if it clashes with your calendar", zh: "即使与日程冲突也继续" }
help.poll.decide.about: { en: "Choose the time of your poll. It is booked for all who voted for it, and the rest are asked", zh: "给你发起的投票定下时间：投了它的人直接约定，其余的人会被询问" }
help.poll.decide.number: { en: "The time's number, from 1", zh: "时间的序号，从 1 开始" }
help.poll.decide.force: { en: "Go ahead even if it clashes with your calendar", zh: "即使与日程冲突也继续" }
help.poll.cancel.about: { en: "Call your poll or its meeting off, or drop out of another's meeting", zh: "取消你发起的投票或见面，或退出别人发起的见面" }
help.poll.cancel.notes: { en: "A note for the group", zh: "给大家的备注" }
help.poll.list.about: { en: "List polls", zh: "列出投票" }
help.poll.show.about: { en: "Show who can come when, and how the times fit your calendar", zh: "显示谁在什么时间有空，以及与你的日程是否冲突" }
