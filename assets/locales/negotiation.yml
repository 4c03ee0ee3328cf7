negotiation.state.our_turn: { en: "your turn", zh: "等你答复" }
negotiation.state.their_turn: { en: "their turn", zh: "等对方答复" }
negotiation.state.agreed: { en: "agreed", zh: "已约定" }
negotiation.state.rejected: { en: "rejected", zh: "已拒绝" }
negotiation.state.withdrawn: { en: "withdrawn", zh: "已撤回" }
negotiation.state.expired: { en: "expired", zh: "已过期" }
negotiation.state.cancelled: { en: "cancelled", zh: "已取消" }
negotiation.state.moved: { en: "moved", zh: "已改期" }

negotiation.result.our_turn: { en: "%{name} is waiting for your answer (round %{round} of %{most})", zh: "%{name}在等你答复（第 %{round} 轮，最多 %{most} 轮）" }
negotiation.result.their_turn: { en: "Waiting for %{name} (round %{round} of %{most})", zh: "等待%{name}答复（第 %{round} 轮，最多 %{most} 轮）" }
negotiation.result.agreed: { en: "Agreed with %{name}", zh: "已和%{name}约定" }
negotiation.result.rejected: { en: "No meeting with %{name}; the offer was rejected", zh: "没有和%{name}约成，提议被拒绝" }
negotiation.result.withdrawn: { en: "No meeting with %{name}; the offer was withdrawn", zh: "没有和%{name}约成，提议已撤回" }
negotiation.result.expired: { en: "No meeting with %{name}; the offer expired", zh: "没有和%{name}约成，提议已过期" }
negotiation.result.cancelled: { en: "The meeting with %{name} is cancelled", zh: "和%{name}的约见已取消" }
negotiation.result.moved: { en: "The meeting with %{name} has moved from", zh: "和%{name}的约见已改期，原定" }
negotiation.result.overtaken: { en: "Another time was agreed with %{name}, so this offer is off", zh: "已和%{name}约定了别的时间，这个提议作废" }
negotiation.instead_of: { en: "instead of %{time}", zh: "原定 %{time}" }
negotiation.old_time_stands: { en: "%{time} stands until this is agreed.", zh: "在新时间约定之前，%{time} 仍然有效。" }
negotiation.with_terms: { en: "%{result}: %{terms}", zh: "%{result}：%{terms}" }
negotiation.round: { en: "Round %{round}", zh: "第 %{round} 轮" }
negotiation.talk_directly: { en: "Three rounds brought no agreement. It is best to talk to %{name} directly.", zh: "三轮都没谈拢，建议直接和%{name}聊一聊。" }
negotiation.unsent: { en: "A move of yours is still in the outbox, so %{name} does not know of it yet.", zh: "你有一条消息还在发件箱里，%{name}还不知道。" }
negotiation.our_reading: { en: "%{time} (our reading of “%{words}”)", zh: "%{time}（按“%{words}”推算）" }
negotiation.unreadable_time: { en: "“%{words}” (time not understood)", zh: "“%{words}”（时间无法识别）" }
negotiation.no_time: { en: "no time given", zh: "没有写时间" }
negotiation.remark: { en: " (%{remark})", zh: "（%{remark}）" }
negotiation.comma: { en: ", ", zh: "，" }
negotiation.assumed: { en: "assumed to be for the newest offer", zh: "推定是针对最新的提议" }

negotiation.notice.no_meeting: { en: "answers no offer; nothing changed", zh: "没有对应的提议，未作改动" }
negotiation.notice.out_of_turn: { en: "out of turn; nothing changed", zh: "不该此时发出，未作改动" }
negotiation.notice.repeat: { en: "a repeat; nothing changed", zh: "重复的消息，未作改动" }
negotiation.notice.mismatch: { en: "mismatch: not the time or place offered; nothing is booked", zh: "与提议的时间或地点不符，没有约定" }
negotiation.notice.no_time: { en: "the offer has no readable time; nothing is booked", zh: "提议没有可识别的时间，没有约定" }
negotiation.notice.too_late: { en: "the offer had expired; nothing changed", zh: "提议已过期，未作改动" }
negotiation.notice.over: { en: "the meeting was over; nothing changed", zh: "见面已经结束，未作改动" }
negotiation.notice.overtaken: { en: "the meeting was cancelled or moved meanwhile; this time is not booked", zh: "这次见面已被取消或改期，这个时间没有约定" }
negotiation.untold: { en: "the server refused it, so tell them another way", zh: "被服务器拒收，请用别的方式告诉对方" }
negotiation.notice.fourth_offer: { en: "a fourth offer, so it is rejected; best talk directly", zh: "已是第四次提议，自动拒绝；建议直接沟通" }
negotiation.notice.accept_wins: { en: "crossed the withdrawal; the meeting stands", zh: "与撤回同时发出，约定有效" }
negotiation.notice.already_accepted: { en: "the offer was already accepted; the meeting stands", zh: "提议已被接受，约定仍然有效" }
negotiation.notice.withdraw_wins: { en: "crossed the answer; it ends as withdrawn", zh: "与答复同时发出，以撤回为准" }
negotiation.notice.already_withdrawn: { en: "crossed the withdrawal; it stays withdrawn", zh: "与撤回同时发出，以撤回为准" }
negotiation.notice.refused: { en: "the server refused it; nothing changed", zh: "被服务器拒收，未作改动" }

negotiation.note.fourth_offer: { en: "Automatic reply: three rounds are the limit. Let's talk directly.", zh: "自动回复：已经三轮了，我们直接聊吧。" }
negotiation.note.automatic: { en: "Automatic reply: would this time suit instead?", zh: "自动回复：改成这个时间可以吗？" }
negotiation.note.cancelled: { en: "I am cancelling our meeting: %{meeting}. %{notes}", zh: "我们的约见取消了：%{meeting}。%{notes}" }
negotiation.note.replaces: { en: "This moves our meeting of %{time}, which is off once this is agreed. %{notes}", zh: "这是给 %{time} 的约见改期，约定后原时间作废。%{notes}" }
negotiation.note.also: { en: "%{times} also works", zh: "%{times} 也可以" }

negotiation.cannot.accept_without_time: { en: "The offer from %{name} has no time that can be read, so it cannot be accepted. Counter with a time, or reject it.", zh: "%{name}的提议没有可识别的时间，无法接受。请改约一个时间，或者拒绝。" }
negotiation.cannot.counter_again: { en: "Three offers are the limit. Accept or reject this one, or talk to %{name} directly.", zh: "最多只能提议三轮。请接受或拒绝，或者直接和%{name}聊。" }
negotiation.cannot.withdraw_theirs: { en: "The open offer is from %{name}, so you cannot withdraw it. Reject it instead.", zh: "当前的提议是%{name}发出的，你不能撤回，可以拒绝。" }
negotiation.cannot.answer_ours: { en: "It is not your turn. Wait for %{name}, or withdraw your offer.", zh: "现在还没轮到你。请等%{name}答复，或撤回你的提议。" }
negotiation.cannot.change_agreed: { en: "The meeting with %{name} is agreed. To change it, use move or cancel.", zh: "和%{name}的见面已经约定。如需改动，请用 move 改期或用 cancel 取消。" }
negotiation.cannot.change_past: { en: "The meeting of %{time} is over. Propose a new one to %{name}.", zh: "%{time} 的见面已经结束，请向%{name}重新提议。" }
negotiation.cannot.change_moved: { en: "The meeting of %{time} with %{name} has been moved. The meetings command lists its new time.", zh: "和%{name}在 %{time} 的见面已改期。可用 meetings 命令查看新的时间。" }
negotiation.none_agreed: { en: "No meeting with %{name} is coming up. Run check to fetch news, or propose one.", zh: "没有和%{name}约定的见面。可以运行 check 收取新消息，或发起提议。" }
negotiation.none_agreed_yet: { en: "Nothing is agreed with %{name} yet. Answer the open offer, or withdraw it if it is yours.", zh: "和%{name}还没有约定。请答复当前的提议；如果是你发出的，可以撤回。" }
negotiation.say_which_agreed: { en: "%{count} meetings with %{name} are coming up. Say which with --id:", zh: "和%{name}约定了 %{count} 次见面，请用 --id 指明：" }
negotiation.move_is_open: { en: "Another time is already on offer for that meeting. Answer or withdraw that first:", zh: "这次见面已有一个改期提议。请先答复或撤回它：" }
negotiation.moved_too_often: { en: "A meeting can have %{most} attempts at another time. Cancel it, and propose a new one.", zh: "一次见面最多只能提议改期 %{most} 次。请取消后重新提议。" }
negotiation.same_terms: { en: "That is what is already agreed. Give another time, length or place.", zh: "这与已约定的内容相同。请换一个时间、时长或地点。" }
negotiation.is_a_poll: { en: "%{id} is a group's meeting. Answer it with poll vote.", zh: "%{id} 是群里的约见，请用 poll vote 答复。" }
negotiation.doubt.person: { en: "“%{words}” leaves in doubt who is meant. Name each person as in your contacts.", zh: "“%{words}”看不出指的是谁，请按通讯录里的名字写明要约的人。" }
negotiation.doubt.time: { en: "“%{words}” leaves the time in doubt. Write it out, as in “Friday 8pm”.", zh: "“%{words}”看不出确切的时间，请写完整，例如“周五晚上八点”。" }
negotiation.doubt.place: { en: "“%{words}” leaves the place in doubt. Say where to meet.", zh: "“%{words}”看不出确切的地点，请写明在哪里见。" }
negotiation.two_lengths: { en: "That gives two lengths, %{length} and %{span}. Keep one.", zh: "出现了两个时长：%{length}和%{span}。请只保留一个。" }
negotiation.long_title: { en: "A title has at most %{most} characters. Put the rest in the notes.", zh: "主题最多 %{most} 个字，其余内容请写在备注里。" }
negotiation.cannot.change_ended: { en: "That negotiation has ended. Make %{name} a new proposal.", zh: "这次约见已经结束，请向%{name}重新提议。" }
negotiation.none_with: { en: "There is no offer between you and %{name}. Run check to fetch new ones, or make a proposal.", zh: "你和%{name}之间没有提议。可以运行 check 收取新消息，或发起提议。" }
negotiation.say_which: { en: "%{count} offers are open with %{name}. Say which with --id:", zh: "和%{name}有 %{count} 个提议未结束，请用 --id 指明：" }
negotiation.ambiguous: { en: "%{count} meetings match “%{id}”. Give more of the id, or --with WHO:", zh: "有 %{count} 个约见符合“%{id}”。请写出更完整的编号，或加上 --with：" }
negotiation.unknown: { en: "No meeting has the id “%{id}”. The meetings command lists them.", zh: "没有编号为“%{id}”的约见。可用 meetings 命令查看全部。" }
negotiation.gone: { en: "That meeting is no longer there: its proposal was discarded, or the server refused it.", zh: "这个约见已不存在：它的提议已被丢弃，或被服务器拒收。" }
negotiation.not_the_offer: { en: "That is not what was offered: %{offer}. Accept it as it is, or counter.", zh: "这与对方的提议不符：%{offer}。请按原样接受，或者改约。" }
negotiation.unseen: { en: "Nothing was sent, because there is news from %{name} that you have not been shown:", zh: "没有发出任何答复，因为%{name}有你还没看过的新情况：" }
negotiation.run_again: { en: "To answer this offer, run the command again.", zh: "要答复这个提议，请再运行一次该命令。" }
negotiation.name_the_round: { en: "To answer this offer, give its round.", zh: "要答复这个提议，请写上它的轮次。" }
negotiation.round_needed: { en: "They have made another offer since their first: %{offer}. To answer it, give round %{round}.", zh: "对方在第一次提议之后又提出了新的提议：%{offer}。要答复它，请把 round 设为 %{round}。" }
negotiation.retry.moved_on: { en: "The negotiation has moved on since this move was refused. Discard it, and look at the meeting again.", zh: "这条消息被拒收之后，协商已有新进展。请丢弃它，再看一下这个约见。" }
negotiation.retry.passed: { en: "The time of this offer has passed. Discard the move, and make a new proposal.", zh: "这个提议的时间已经过去了。请丢弃这条消息，重新提议。" }
negotiation.retry.taken: { en: "Another meeting has been agreed for that time since. Discard this move, and answer the offer again.", zh: "那个时间此后已经约了别的见面。请丢弃这条消息，重新答复。" }
negotiation.proposal_has_no_id: { en: "A proposal starts a new negotiation, so it takes no --id. To answer one, use counter.", zh: "proposal 会发起新的约见，不需要 --id。要答复已有的提议，请用 counter。" }
negotiation.needs_person: { en: "A meeting needs a person. Name one of your contacts.", zh: "还不知道要约谁，请写上联系人的名字。" }
negotiation.needs_time: { en: "An offer needs a time, such as “Friday 7pm”.", zh: "提议需要一个时间，例如“周五晚上七点”。" }
negotiation.needs_place: { en: "An offer needs a place. Say where to meet.", zh: "提议需要一个地点，请写上在哪里见。" }
negotiation.bad_length: { en: "A meeting lasts from 1 to %{most} minutes.", zh: "约见的时长应在 1 到 %{most} 分钟之间。" }
negotiation.past: { en: "%{time} has passed. Offer a time in the future.", zh: "%{time} 已经过去了，请换一个将来的时间。" }
negotiation.no_free_slot: { en: "No free slot fits your availability. Name a time.", zh: "你的空闲时间里找不到合适的时段，请指定一个时间。" }
negotiation.clash: { en: "%{time} clashes with your calendar. Choose another time, or add --force:", zh: "%{time} 与你的日程冲突。请换个时间，或加上 --force：" }
negotiation.clashes: { en: "clashes", zh: "有冲突" }
negotiation.clashes_with: { en: "Clashes with: %{title}", zh: "日程冲突：%{title}" }
negotiation.suggestions: { en: "Free slots to counter with: %{times}", zh: "可以改约的空闲时间：%{times}" }
negotiation.none: { en: "No meetings yet. Try: ocean-chat meet \"dinner with Alice on Friday at Blue Door\"", zh: "还没有约见。试试：ocean-chat meet \"约老王周五晚上在老街茶馆见\"" }

negotiation.field.person: { en: "Who", zh: "对象" }
negotiation.field.time: { en: "When", zh: "时间" }
negotiation.field.place: { en: "Where", zh: "地点" }
negotiation.field.notes: { en: "Notes", zh: "备注" }
negotiation.field.missing: { en: "(not said)", zh: "（没有提到）" }
negotiation.field.read_from: { en: "%{time} (from “%{words}”)", zh: "%{time}（来自“%{words}”）" }
