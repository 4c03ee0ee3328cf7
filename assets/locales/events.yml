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

queue_folder.unfit:
  en: "%{path} cannot be the queue folder, whose JSON files are all moved away. Set `queue_folder` in config.toml to a folder of its own, such as ~/.clawdbot/events/queue"
  zh: "%{path} 不能用作队列文件夹，因为其中的 JSON 文件都会被移走。请在 config.toml 中把 `queue_folder` 设为专用的文件夹，例如 ~/.clawdbot/events/queue"
queue_folder.failed:
  en: "Queued event files moved to the folder `failed`: %{count}. %{first}"
  zh: "队列中有 %{count} 个事件文件已移到 failed 文件夹。%{first}"

shared_context.missing: { en: "the context has no key “%{name}”. See `ocean-chat context list`", zh: "上下文中没有键“%{name}”。可用 `ocean-chat context list` 查看" }
shared_context.quote: { en: "A string needs its own quotes, as in '\"Beijing\"'.", zh: "字符串要带上自己的引号，例如 '\"北京\"'。" }
shared_context.empty: { en: "The context is empty. Add to it with `ocean-chat context set KEY JSON`.", zh: "上下文是空的。可用 `ocean-chat context set 键 JSON` 添加。" }
shared_context.removed: { en: "Removed %{name}.", zh: "已移除 %{name}。" }

event_commands.none: { en: "No events.", zh: "没有事件。" }
event_commands.following: { en: "Waiting for events. Ctrl+C stops.", zh: "正在等待事件，按 Ctrl+C 停止。" }
event_commands.bad_since:
  en: "cannot read “%{time}” as a past time. Try “1 hour ago”, “yesterday” or 2026-01-28T09:30"
  zh: "无法把“%{time}”理解为过去的时间。可以写“1小时前”“昨天”或 2026-01-28T09:30"
event_commands.input_too_large: { en: "standard input is larger than %{most} KB", zh: "标准输入超过了 %{most} KB" }
event_commands.no_subscriptions:
  en: "No subscriptions. Make one with `ocean-chat events subscribe --types TYPE --handler PATH`."
  zh: "还没有订阅。可用 `ocean-chat events subscribe --types 类型 --handler 路径` 创建。"
event_commands.subscribed:
  en: "Subscribed. The handler runs while the screen or `ocean-chat serve` does, with the permissions of the agent %{agent}."
  zh: "已订阅。界面或 `ocean-chat serve` 运行期间会调用处理程序，它拥有智能体 %{agent} 的权限。"
event_commands.unsubscribed: { en: "Ended the subscription %{id}.", zh: "已取消订阅 %{id}。" }

bus_status.engine: { en: "Engine", zh: "引擎" }
bus_status.running: { en: "running", zh: "运行中" }
bus_status.stopped: { en: "not running: open the screen, or run `ocean-chat serve`", zh: "未运行：请打开界面，或运行 `ocean-chat serve`" }
bus_status.idle: { en: "nothing to run", zh: "没有需要运行的内容" }
bus_status.events: { en: "Events", zh: "事件" }
bus_status.kept: { en: "%{events} (days kept: %{days})", zh: "%{events}（保留 %{days} 天）" }
bus_status.workflows: { en: "Workflows", zh: "工作流" }
bus_status.subscriptions: { en: "Subscriptions", zh: "订阅" }
bus_status.agents: { en: "Agents", zh: "智能体" }
bus_status.queue: { en: "Queue folder", zh: "队列文件夹" }
bus_status.no_queue: { en: "none", zh: "未设置" }
bus_status.queue_holds: { en: "%{path} (%{waiting} waiting, %{failed} failed)", zh: "%{path}（%{waiting} 个待处理，%{failed} 个失败）" }

bus_metrics.totals:
  en: "Events: %{all} in the log, %{day} in the last day, %{hour} in the last hour. Refusals: %{refused}."
  zh: "事件：日志中共 %{all} 个，最近一天 %{day} 个，最近一小时 %{hour} 个。拒绝 %{refused} 次。"
bus_metrics.by_type: { en: "Type|Events", zh: "类型|事件数" }
bus_metrics.by_workflow: { en: "Workflow|Completed|Failed|Average ms", zh: "工作流|完成|失败|平均毫秒" }
bus_metrics.by_source: { en: "Source|Events", zh: "来源|事件数" }

audit_log.empty: { en: "Nothing is in the audit log.", zh: "审计日志中没有记录。" }
audit_log.done: { en: "done", zh: "完成" }
audit_log.failed: { en: "failed", zh: "失败" }
audit_log.refused: { en: "refused", zh: "拒绝" }

agent_commands.registered: { en: "Registered %{name}.", zh: "已登记 %{name}。" }
agent_commands.removed: { en: "Removed %{name}.", zh: "已移除 %{name}。" }
agent_commands.not_granted:
  en: "Its program may not publish %{event} yet: grant that under `publish` with --permissions FILE."
  zh: "它的程序还无权发布 %{event}：请用 --permissions 文件 在 `publish` 下授权。"
agent_commands.none: { en: "No agents. Add one with `ocean-chat agent register --name NAME`.", zh: "还没有智能体。可用 `ocean-chat agent register --name 名字` 登记。" }
agent_commands.none_fits: { en: "No agent fits. See `ocean-chat agent list`.", zh: "没有符合条件的智能体。可用 `ocean-chat agent list` 查看。" }
agent_commands.bad_cause: { en: "%{variable} is not as the engine set it, ID:DEPTH. Pass it on unchanged", zh: "%{variable} 不是引擎设置的“编号:深度”格式，请原样传递" }

help.events.about: { en: "Publish, look up and subscribe to events", zh: "发布、查询和订阅事件" }
help.events.publish.about: { en: "Publish an event, and print its id", zh: "发布事件，并输出它的编号" }
help.events.publish.event_type: { en: "Such as research.article_found", zh: "事件类型，例如 research.article_found" }
help.events.publish.payload: { en: "Its data, or - to read standard input", zh: "事件的数据；写 - 则从标准输入读取" }
help.events.publish.source: { en: "Who it is from [default: user]", zh: "事件的来源［默认：user］" }
help.events.publish.priority: { en: "High ones start their workflows first", zh: "优先级高的事件先触发工作流" }
help.events.publish.id: { en: "An id of your own; publishing it twice is one event", zh: "自定的编号；同一编号发布两次只算一个事件" }
help.events.publish.file: { en: "A whole event as JSON, or - to read standard input", zh: "包含完整事件的 JSON 文件；写 - 则从标准输入读取" }
help.events.tail.about: { en: "Print the latest events, one a line", zh: "输出最近的事件，每行一个" }
help.events.tail.count: { en: "How many [default: 20, or all with --since or --after]", zh: "输出多少个［默认：20；带 --since 或 --after 时为全部］" }
help.events.tail.follow: { en: "Go on printing events as they come", zh: "持续输出新的事件" }
help.events.query.about: { en: "Print the events that fit, oldest first", zh: "按时间顺序输出符合条件的事件" }
help.events.query.count: { en: "At most this many: the latest, or the first with --after", zh: "最多输出多少个：取最近的；带 --after 时取最早的" }
help.any.event_types: { en: "Only these types, such as research.* or a.b,c.d", zh: "只要这些类型，例如 research.* 或 a.b,c.d" }
help.any.from_source: { en: "Only those from this source", zh: "只要这个来源的事件" }
help.any.since_time: { en: "Only since then, such as \"1 hour ago\"", zh: "只要此时间之后的，例如“1小时前”" }
help.any.after_position: { en: "Only after this position in the log", zh: "只要日志中此位置之后的" }
help.events.show.about: { en: "Print one event in full", zh: "完整输出一个事件" }
help.events.show.id: { en: "Its whole id", zh: "事件的完整编号" }
help.events.status.about: { en: "Say whether the engine runs, and what it has to do", zh: "查看引擎是否在运行，以及它要处理的内容" }
help.events.metrics.about: { en: "Count events by type and source, and runs by workflow", zh: "按类型和来源统计事件，按工作流统计运行" }
help.events.audit.about: { en: "Print what ran and what was refused", zh: "输出运行过和被拒绝的操作" }
help.events.audit.count: { en: "How many of the latest entries", zh: "输出最近多少条" }
help.events.audit.refused: { en: "Only refusals", zh: "只看被拒绝的" }
help.events.schema.about: { en: "Say what the payloads of an event type must look like", zh: "规定某种事件的数据必须是什么样子" }
help.events.schema.set.about: { en: "Refuse the type's events from now on unless they fit a JSON Schema", zh: "从现在起，拒绝不符合 JSON Schema 的这种事件" }
help.events.schema.set.event_type: { en: "Such as research.article_found", zh: "事件类型，例如 research.article_found" }
help.events.schema.set.file: { en: "The schema as JSON or YAML, or - to read standard input", zh: "JSON 或 YAML 格式的 Schema 文件；写 - 则从标准输入读取" }
help.events.schema.show.about: { en: "Print a type's schema", zh: "输出某种事件的 Schema" }
help.events.schema.show.event_type: { en: "The event type", zh: "事件类型" }
help.events.schema.list.about: { en: "List the types that have a schema", zh: "列出有 Schema 的事件类型" }
help.events.schema.remove.about: { en: "Let a type have any payload again", zh: "不再限制某种事件的数据" }
help.events.schema.remove.event_type: { en: "The event type", zh: "事件类型" }
help.events.subscribe.about: { en: "Run a program for each event that fits", zh: "每当有符合条件的事件，就运行一个程序" }
help.events.subscribe.types: { en: "The types, such as message.received,research.*", zh: "事件类型，例如 message.received,research.*" }
help.events.subscribe.handler: { en: "The program, which gets the event as JSON on standard input", zh: "处理程序；事件以 JSON 形式从标准输入传入" }
help.events.subscribe.filter: { en: "Conditions on the payload, such as {\"importance\": {\"gte\": 7}}", zh: "对事件数据的条件，例如 {\"importance\": {\"gte\": 7}}" }
help.events.subscribe.agent: { en: "Whose permissions the handler has [default: its file's name]", zh: "处理程序使用哪个智能体的权限［默认：它的文件名］" }
help.events.subscribe.list: { en: "List the subscriptions", zh: "列出所有订阅" }
help.events.unsubscribe.about: { en: "End a subscription", zh: "取消订阅" }

help.agent.about: { en: "Register and find the agents that workflows call", zh: "登记和查找工作流调用的智能体" }
help.agent.register.about: { en: "Register an agent or change one; a flag left out keeps its value", zh: "登记或修改智能体；未给出的选项保持原值" }
help.agent.register.name: { en: "The name by which steps call it", zh: "步骤调用它时使用的名字" }
help.agent.register.capabilities: { en: "What it can do", zh: "它具备的能力" }
help.agent.register.events: { en: "The event types that it announces", zh: "它声明会发布的事件类型" }
help.agent.register.program: { en: "The program that runs its actions", zh: "执行其动作的程序" }
help.agent.register.permissions: { en: "A JSON file with `publish`, `subscribe` and `workflows`; the rest is denied", zh: "含 `publish`、`subscribe` 和 `workflows` 的 JSON 文件；未授予的一律拒绝" }
help.agent.list.about: { en: "List the agents", zh: "列出所有智能体" }
help.agent.query.about: { en: "List the agents that fit", zh: "列出符合条件的智能体" }
help.agent.query.capability: { en: "One that they have", zh: "它们具备的某项能力" }
help.agent.query.event: { en: "A type that they announce", zh: "它们声明的某个事件类型" }
help.agent.remove.about: { en: "Forget an agent, and with it its permissions", zh: "移除智能体及其权限" }
help.agent.remove.name: { en: "Its name", zh: "智能体的名字" }

help.context.about: { en: "Read and write the values that workflows and agents share", zh: "读写工作流和智能体共享的上下文" }
help.context.get.about: { en: "Print a value as JSON", zh: "以 JSON 输出一个值" }
help.context.set.about: { en: "Set a value", zh: "设置一个值" }
help.context.set.value: { en: "The value, or - to read standard input", zh: "值；写 - 则从标准输入读取" }
help.context.list.about: { en: "List the keys and their values", zh: "列出所有键和值" }
help.context.remove.about: { en: "Remove a key", zh: "移除一个键" }
help.any.key: { en: "Such as user.city, which a workflow reads as context.user.city", zh: "例如 user.city，工作流中写作 context.user.city" }
