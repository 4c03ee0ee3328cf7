built_in.unknown_action: { en: "the agent ocean-chat has no action “%{action}”; use one of: %{all}", zh: "智能体 ocean-chat 没有「%{action}」这个动作；可用的有：%{all}" }
built_in.unknown_key: { en: "%{action} takes no input “%{key}”; it takes: %{all}", zh: "%{action} 不接受输入「%{key}」；可用的有：%{all}" }
built_in.missing: { en: "the input has no “%{key}”, or it is empty; give it under `input`", zh: "输入里缺少「%{key}」，或它是空的；请写在 `input` 下面" }
built_in.bad_number: { en: "“%{key}” must be a whole number from %{least} to %{most}", zh: "「%{key}」必须是 %{least} 到 %{most} 之间的整数" }
built_in.bad_switch: { en: "“%{key}” must be true or false", zh: "「%{key}」必须是 true 或 false" }
built_in.bad_day: { en: "“%{day}” is not a day; write today, tomorrow, yesterday or a date such as 2027-03-05", zh: "「%{day}」不是日期；请写 今天、明天、昨天 或 2027-03-05 这样的日期" }
built_in.no_peer: { en: "the event that started this run is not about a person; use `send` with `to`, or `tag` with `who`", zh: "触发这次运行的事件与任何人无关；请改用带 `to` 的 `send`，或带 `who` 的 `tag`" }
built_in.chosen_by_sender: { en: "someone's message started this run, so a placeholder may not choose “%{key}”. Write it in the file, or add `reads: everything` to the step", zh: "这次运行由某人的消息触发，因此不能用占位符决定「%{key}」。请直接写在文件里，或给这个步骤加上 `reads: everything`" }
built_in.no_tags: { en: "no tag is named; give `add` or `remove` under `input`", zh: "没有指定标签；请在 `input` 下写 `add` 或 `remove`" }
built_in.no_meetings: { en: "No meetings.", zh: "没有约见。" }
built_in.blocked: { en: "%{name} is blocked, so nothing automatic goes to them", zh: "%{name} 已被屏蔽，不会向其发送自动消息" }
built_in.notification: { en: "%{name}: %{text}", zh: "%{name}：%{text}" }
built_in.unknown_method: { en: "there is no method “%{method}”. The nearest is %{nearest}; docs/reference/gateway-methods.md lists them all", zh: "没有「%{method}」这个方法。最接近的是 %{nearest}；完整列表见 docs/reference/gateway-methods.md" }
built_in.no_thread: { en: "the event that started this run is not in a thread; give `thread` under `input`", zh: "触发这次运行的事件不在任何话题里；请在 `input` 下写 `thread`" }
built_in.from_a_group: { en: "the event is a group's, and the step has no in_group: true", zh: "事件来自群聊，而这一步没有 in_group: true" }
built_in.only_a_notice: { en: "the message is a notice, which gets no answer", zh: "这条消息只是通知，不作回复" }
built_in.stranger_has_no_tags: { en: "they are not a contact, and only contacts have tags", zh: "对方不是联系人，只有联系人才有标签" }
