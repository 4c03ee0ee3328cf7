view.meetings: { en: "Meetings", zh: "约见" }
place.meetings: { en: "In Meetings", zh: "约见" }
action.show_meetings: { en: "Show meetings and my week", zh: "查看约见和本周日程" }
action.propose_meeting: { en: "Propose a meeting", zh: "发起约见" }
action.answer_meeting: { en: "Answer the offer to meet", zh: "答复约见提议" }
action.accept_meeting: { en: "Accept the offer", zh: "接受提议" }
action.counter_meeting: { en: "Counter with another time or place", zh: "改约时间或地点" }
action.reject_meeting: { en: "Reject the offer", zh: "拒绝提议" }
action.withdraw_meeting: { en: "Withdraw my offer", zh: "撤回我的提议" }
action.move_meeting: { en: "Move the meeting", zh: "给约见改期" }
action.cancel_meeting: { en: "Cancel the meeting, or drop out", zh: "取消或退出约见" }
action.meeting_report: { en: "Show the meeting's report", zh: "查看协商报告" }
action.meeting_chat: { en: "Open the chat about this meeting", zh: "打开与对方的聊天" }
action.previous_week: { en: "Previous week", zh: "上一周" }
action.next_week: { en: "Next week", zh: "下一周" }
action.this_week: { en: "This week", zh: "回到本周" }
action.set_availability: { en: "Set my availability", zh: "设置我的空闲时间" }
action.import_calendar: { en: "Import a calendar (.ics)", zh: "导入日历（.ics）" }
action.export_calendar: { en: "Export meetings (.ics)", zh: "导出约见（.ics）" }
hint.show_meetings: { en: "meetings", zh: "约见" }
hint.propose_meeting: { en: "new", zh: "发起" }
hint.answer_meeting: { en: "answer offer", zh: "答复提议" }
hint.accept_meeting: { en: "accept", zh: "接受" }
hint.counter_meeting: { en: "counter", zh: "改约" }
hint.reject_meeting: { en: "reject", zh: "拒绝" }
hint.withdraw_meeting: { en: "withdraw", zh: "撤回" }
hint.move_meeting: { en: "move", zh: "改期" }
hint.cancel_meeting: { en: "cancel", zh: "取消" }
hint.meeting_report: { en: "report", zh: "报告" }
hint.meeting_chat: { en: "chat", zh: "聊天" }
hint.set_availability: { en: "availability", zh: "空闲时间" }
hint.import_calendar: { en: "import", zh: "导入" }
hint.export_calendar: { en: "export", zh: "导出" }

week.free: { en: "free", zh: "空闲" }
week.busy: { en: "busy", zh: "忙碌" }
week.agreed: { en: "agreed", zh: "已约定" }
week.offered: { en: "offered", zh: "商量中" }
week.clash: { en: "clash", zh: "冲突" }
week.this: { en: "This week", zh: "本周" }
week.next: { en: "Next week", zh: "下周" }
week.of: { en: "Week", zh: "一周" }
week.step: { en: "other weeks", zh: "换一周" }

agenda.for_me: { en: "Waiting for me", zh: "等我答复" }
agenda.for_them: { en: "Waiting for them", zh: "等对方答复" }
agenda.coming_up: { en: "Coming up", zh: "即将赴约" }
agenda.past: { en: "Past", zh: "已结束" }
agenda.reminder: { en: "Reminder: %{time} · %{meeting}", zh: "约见提醒：%{time} · %{meeting}" }
agenda.none: { en: "No meetings yet", zh: "还没有约见" }
agenda.how: { en: "Press %{key} and type a sentence:", zh: "按 %{key}，然后输入一句话：" }
agenda.example: { en: "dinner with Alice next Friday at 7 at Blue Door", zh: "约老王周五晚上在老街茶馆见" }
agenda.free_title: { en: "When are you free to meet?", zh: "你什么时候有空？" }
agenda.free: { en: "Free", zh: "有空" }
agenda.free_hint: { en: "weekdays after 7pm, weekends", zh: "平日晚上六点半以后，周六整天" }
agenda.free_introduction: { en: "Suggested times come from this. It stays on this machine.", zh: "推荐的时间会以此为准。它只保存在本机。" }
agenda.always_free: { en: "Left empty, any time counts as free.", zh: "留空表示任何时间都有空。" }
agenda.save: { en: "save", zh: "保存" }
agenda.saved: { en: "Availability saved", zh: "空闲时间已保存" }
agenda.file_hint: { en: "~/Downloads/calendar.ics", zh: "~/Downloads/日历.ics" }
agenda.import_introduction: { en: "A calendar from Google, Apple or Exchange. Its events count as busy time, and nobody else sees them.", zh: "Google、Apple 或 Exchange 导出的日历。其中的日程会记为忙碌，别人看不到。" }
agenda.export_introduction: { en: "The agreed meetings, as a file that any calendar can import.", zh: "把已约定的约见存成文件，任何日历都能导入。" }
agenda.exported: { en: "Exported to %{path} · meetings: %{count}", zh: "已导出 %{count} 个约见到 %{path}" }

card.meeting: { en: "Meeting", zh: "约见" }
card.round: { en: "round %{round} of %{rounds}", zh: "第 %{round}/%{rounds} 轮" }
card.you: { en: "You", zh: "你" }
card.no_time: { en: "no time", zh: "时间未定" }
card.cancelled_by: { en: "%{name} cancelled it", zh: "%{name}取消了约见" }
card.cancelled_by_me: { en: "You cancelled it", zh: "你取消了约见" }
card.cancel_crossed: { en: "It had just been moved. The new time is cancelled too.", zh: "它刚刚改过期，新的时间也一并取消。" }
card.old_time_stands: { en: "Instead of %{time}, which stands until this is agreed", zh: "原定 %{time}，新时间约定前仍然有效" }
card.instead_of: { en: "Instead of %{time}", zh: "原定 %{time}" }
card.for_them: { en: "for them %{time}", zh: "对方时间 %{time}" }
card.untitled: { en: "an event", zh: "其他日程" }
card.clash: { en: "Clashes with %{what}", zh: "与「%{what}」冲突" }
card.proposal: { en: "proposed", zh: "提议" }
card.move: { en: "proposed a move", zh: "提议改期" }
card.counter: { en: "countered", zh: "改约" }
card.accept: { en: "accepted", zh: "接受" }
card.reject: { en: "rejected", zh: "拒绝" }
card.cancel: { en: "cancelled", zh: "取消" }
card.withdraw: { en: "withdrew", zh: "撤回" }

offer.palette: { en: "Propose a meeting…", zh: "发起约见…" }
offer.whom: { en: "Meet whom?", zh: "约谁？" }
offer.who: { en: "Who", zh: "约谁" }
offer.when: { en: "When", zh: "时间" }
offer.where: { en: "Where", zh: "地点" }
offer.what: { en: "Title", zh: "主题" }
offer.length: { en: "Length", zh: "时长" }
offer.wishes: { en: "Wishes", zh: "要求" }
offer.who_hint: { en: "A contact, several, or a group", zh: "一位或几位联系人，或一个群" }
offer.when_hint: { en: "Friday at 7, Sat or Sun noon, any time", zh: "周五晚上七点、周六或周日中午、都行" }
offer.where_hint: { en: "A place, Zoom, a link, by phone", zh: "地点、腾讯会议、链接或电话" }
offer.what_hint: { en: "Dinner, a call, 1:1", zh: "晚饭、电话会、喝茶" }
offer.length_hint: { en: "30 min, 1.5 hours", zh: "半小时、90分钟" }
offer.usual_length: { en: "Left empty, it lasts %{length}", zh: "留空则为%{length}" }
offer.wishes_hint: { en: "Cuisine, budget, anything else", zh: "口味、预算或其他想法" }
offer.choose_person: { en: "“%{name}” is not one contact's name. Enter here lets you choose.", zh: "还不能确定“%{name}”是谁，在这一栏按回车选择。" }
offer.choose_anyone: { en: "Type names, or press Enter to choose", zh: "输入名字，或按回车选择" }
offer.also: { en: "In the notes: %{words}", zh: "写在备注里：%{words}" }
offer.for_them: { en: "For them that is %{time}", zh: "对方那里是 %{time}" }
offer.unusual: { en: "Outside the hours when you are usually free", zh: "不在你平时的空闲时间内" }
offer.needs_time: { en: "How it is read will show here", zh: "这里会显示识别出的时间" }
offer.keeps_time: { en: "Left empty, the time stays", zh: "留空则时间不变" }
offer.keeps_words: { en: "Left empty, it stays “%{words}”", zh: "留空则仍为“%{words}”" }
offer.reads_otherwise: { en: "Nothing was sent, since what is shown above has just changed. Check it, and press Enter again.", zh: "上面的内容刚刚有变化，所以没有发出。请核对后再按 Enter。" }
offer.palette_choose: { en: "choose the meeting there", zh: "在那里选择约见" }
offer.palette_poll: { en: "Start a poll", zh: "发起投票" }
offer.theirs: { en: "They offered: %{terms}", zh: "对方提议：%{terms}" }
offer.cannot_accept: { en: "It has no time that can be read, so it cannot be accepted.", zh: "这个提议没有可识别的时间，所以无法接受。" }
offer.palette_detail: { en: "you check it before it is sent", zh: "确认后才会发出" }
offer.send: { en: "send", zh: "发出" }
offer.nothing_sent: { en: "Nothing is sent until you press Enter.", zh: "按回车确认后才会发出。" }
offer.sent: { en: "Offer on its way to %{name}", zh: "提议正在发给%{name}" }
offer.title: { en: "%{name} asks to meet", zh: "%{name}想约你" }
offer.asks_to_move: { en: "%{name} asks to move a meeting", zh: "%{name}想改期" }
offer.final: { en: "Accepting books the time for both of you.", zh: "接受后，双方都会订下这个时间。" }
offer.move_final: { en: "Accepting moves the meeting for both of you.", zh: "接受后，双方的约见都会改到新时间。" }
offer.last_round: { en: "This is the last round: accept or reject.", zh: "这是最后一轮，只能接受或拒绝。" }
offer.accept: { en: "Accept", zh: "接受" }
offer.counter: { en: "Counter", zh: "改约" }
offer.reject: { en: "Reject", zh: "拒绝" }
offer.withdraw: { en: "Withdraw", zh: "撤回" }
offer.move: { en: "Move", zh: "改期" }
offer.cancel: { en: "Cancel meeting", zh: "取消约见" }
offer.accept_question: { en: "Accept the offer from %{name}?", zh: "接受%{name}的提议？" }
offer.reject_question: { en: "Reject the offer from %{name}?", zh: "拒绝%{name}的提议？" }
offer.reject_ends: { en: "This ends the negotiation.", zh: "协商将就此结束。" }
offer.move_ends: { en: "The meeting stays at %{time}.", zh: "约见仍在 %{time}。" }
offer.withdraw_question: { en: "Withdraw your offer to %{name}?", zh: "撤回发给%{name}的提议？" }
offer.withdraw_ends: { en: "If they have already accepted, the meeting stands.", zh: "如果对方已经接受，约见仍然有效。" }
offer.counter_title: { en: "Another time for %{name}", zh: "和%{name}改约" }
offer.move_title: { en: "Move the meeting with %{name}", zh: "给与%{name}的约见改期" }
offer.counter_hint: { en: "Choose a free time, or type your own", zh: "选一个空闲时间，或直接输入" }
offer.own_words: { en: "Another time or place…", zh: "其他时间或地点…" }
offer.undone: { en: "Your move did not reach them, so it is undone. It has agreed to nothing and booked nothing.", zh: "你的答复没有送达，已被撤销：没有达成约定，也没有订下时间。" }
offer.changed: { en: "This meeting has changed meanwhile.", zh: "这个约见刚刚有了变化。" }
offer.report: { en: "Meeting with %{name}", zh: "与%{name}的约见" }

cancel.question: { en: "Cancel the meeting with %{name}?", zh: "取消与%{name}的约见？" }
cancel.effect: { en: "They are told, and the time is free again for both of you.", zh: "对方会收到通知，双方的这段时间都会空出来。" }
cancel.effect_for_all: { en: "The group is told, and the time is free again for everyone.", zh: "群里会收到通知，所有人的这段时间都会空出来。" }
cancel.poll_question: { en: "Cancel the poll in %{name}?", zh: "取消「%{name}」里的投票？" }
cancel.poll_effect: { en: "The group is told, and nothing is booked.", zh: "群里会收到通知，不会约定任何时间。" }
cancel.move_effect: { en: "The group is told, and the meeting keeps its time.", zh: "群里会收到通知，约见的时间不变。" }
cancel.drop_out_question: { en: "Drop out of the meeting with %{name}?", zh: "不参加「%{name}」的约见了？" }
cancel.drop_out_effect: { en: "The group is told, and meets without you.", zh: "群里会收到通知，其他人照常见面。" }
cancel.button: { en: "Cancel it", zh: "确认取消" }
cancel.with_note: { en: "With a note…", zh: "附上一句话…" }
cancel.keep: { en: "Keep it", zh: "保留" }
cancel.note: { en: "Note", zh: "留言" }
cancel.note_hint: { en: "Sorry, something has come up", zh: "抱歉，临时有事" }
cancel.done: { en: "Cancelled", zh: "已取消" }

dialog.keep_or_change: { en: "Change it, or press Tab if it is right.", zh: "请修改；如果没错，按 Tab 确认。" }
dialog.answer_first: { en: "Answer the question about “%{field}” first.", zh: "请先回答关于“%{field}”的问题。" }
dialog.outdated: { en: "This has changed meanwhile, so nothing is sent. Press Esc, and look again.", zh: "情况已有变化，不会发出任何内容。请按 Esc 后重新查看。" }
dialog.correct_first: { en: "Correct “%{field}” first.", zh: "请先修改“%{field}”。" }
