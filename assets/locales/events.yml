_version: 2

publishing.not_json: { en: "%{place} is not valid JSON: %{cause}", zh: "%{place} 不是有效的 JSON：%{cause}" }
publishing.file_too_large: { en: "%{path} is too large: it may hold at most %{most} KB", zh: "%{path} 太大了：内容最多 %{most} KB" }
publishing.too_large:
  en: "the event takes %{size} KB, and the limit is %{most} KB. Publish a path to the data, or raise `max_event_kb` under [automation] in config.toml"
  zh: "事件有 %{size} KB，上限是 %{most} KB。可以只发布数据的路径，或在 config.toml 的 [automation] 下调高 `max_event_kb`"
publishing.too_nested: { en: "`%{field}` may be nested at most %{most} levels deep", zh: "`%{field}` 最多嵌套 %{most} 层" }
publishing.too_deep:
  en: "more than %{most} events in one chain, so this one starts nothing. It came of %{cause}"
  zh: "同一条事件链已超过 %{most} 层，此事件不再触发任何操作。它由 %{cause} 引起"
publishing.not_an_event:
  en: 'an event is one JSON object with an `event_type`, such as {"event_type": "research.article_found", "payload": {}}'
  zh: '事件是一个带 `event_type` 的 JSON 对象，例如 {"event_type": "research.article_found", "payload": {}}'
publishing.needs_text: { en: "`%{field}` must be a string", zh: "`%{field}` 必须是字符串" }
publishing.needs_object: { en: "`%{field}` must be a JSON object", zh: "`%{field}` 必须是 JSON 对象" }
publishing.bad_name: { en: "`%{field}` must be one line of 1 to %{most} characters", zh: "`%{field}` 必须是一行，1 到 %{most} 个字符" }
publishing.bad_timestamp:
  en: "the timestamp “%{time}” is not ISO 8601, as 2026-01-28T09:30:00Z is. Correct it or leave it out"
  zh: "时间戳“%{time}”不是 ISO 8601 格式（如 2026-01-28T09:30:00Z）。请改正或省略"
publishing.bad_priority: { en: "the priority is low, normal or high, not %{given}", zh: "优先级只能是 low、normal 或 high，不能是 %{given}" }
publishing.reserved:
  en: "%{name} is one of Ocean Chat's own events, which only it can publish. Choose another type, such as my.%{name}"
  zh: "%{name} 是 Ocean Chat 自己的事件，只能由它发布。请换一个类型，例如 my.%{name}"
publishing.id_taken: { en: "the id %{id} belongs to an event of another type. Choose another id, or leave it out", zh: "编号 %{id} 已被另一类型的事件使用。请换一个，或省略编号" }
publishing.no_such_event: { en: "the log holds no event with the id “%{id}”. See `ocean-chat events tail`", zh: "日志中没有编号为“%{id}”的事件。可用 `ocean-chat events tail` 查看" }

rights.no_publish:
  en: "the agent %{agent} may not publish %{subject}. Grant it under `publish` with `ocean-chat agent register --name %{agent} --permissions FILE`"
  zh: "智能体 %{agent} 无权发布 %{subject}。可用 `ocean-chat agent register --name %{agent} --permissions 文件` 在 `publish` 下授权"
rights.no_subscribe:
  en: "the agent %{agent} may not receive %{subject}. Grant it under `subscribe` with `ocean-chat agent register --name %{agent} --permissions FILE`"
  zh: "智能体 %{agent} 无权接收 %{subject}。可用 `ocean-chat agent register --name %{agent} --permissions 文件` 在 `subscribe` 下授权"
rights.no_workflow:
  en: "the agent %{agent} may not run or change the workflow %{subject}. Grant it under `workflows` with `ocean-chat agent register --name %{agent} --permissions FILE`"
  zh: "智能体 %{agent} 无权运行或修改工作流 %{subject}。可用 `ocean-chat agent register --name %{agent} --permissions 文件` 在 `workflows` 下授权"
rights.no_manage: { en: "the agent %{agent} may not use `%{subject}`: only the user can", zh: "智能体 %{agent} 无权使用 `%{subject}`：只有用户本人可以" }

registry.reserved: { en: "%{name} is the name of the built-in agent. Choose another", zh: "%{name} 是内置智能体的名字，请换一个" }
registry.bad_list: { en: "`%{field}` takes at most %{most} items, each one line of 1 to %{longest} characters", zh: "`%{field}` 最多 %{most} 项，每项一行，1 到 %{longest} 个字符" }
registry.bad_permissions:
  en: '%{place} does not hold permissions (%{cause}). Write them as {"publish": ["research.*"], "subscribe": [], "workflows": []}'
  zh: '%{place} 的内容不是权限（%{cause}）。请写成 {"publish": ["research.*"], "subscribe": [], "workflows": []}'
registry.unknown_key: { en: "“%{name}” is none of their keys", zh: "没有“%{name}”这个键" }
registry.no_program: { en: "%{path} is not a file. Give the path of the program itself, without arguments", zh: "%{path} 不是文件。请给出程序本身的路径，不带参数" }
registry.too_many: { en: "there can be at most %{most} agents. Remove one with `ocean-chat agent remove NAME`", zh: "最多只能有 %{most} 个智能体。可用 `ocean-chat agent remove 名字` 移除" }
registry.unknown: { en: "no agent is called “%{name}”. See `ocean-chat agent list`", zh: "没有叫“%{name}”的智能体。可用 `ocean-chat agent list` 查看" }

shared_context.bad_key:
  en: "“%{name}” cannot be a key: it is one line of 1 to %{most} characters, and dots divide it into at most %{parts} parts, none empty"
  zh: "“%{name}”不能用作键：键是一行，1 到 %{most} 个字符，最多用点号分成 %{parts} 段，每段不能为空"
shared_context.full:
  en: "the context holds at most %{keys} keys and %{size} KB, so nothing was changed. Make room with `ocean-chat context remove KEY`"
  zh: "上下文最多容纳 %{keys} 个键、%{size} KB，本次未作改动。可用 `ocean-chat context remove 键` 腾出空间"

queue_folder.failed:
  en: "Queued event files moved to the folder `failed`: %{count}. %{first}"
  zh: "队列中有 %{count} 个事件文件已移到 failed 文件夹。%{first}"
