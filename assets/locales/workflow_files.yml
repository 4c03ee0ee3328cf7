definition.bad_name: { en: "\"%{name}\" cannot be a name. Use up to %{most} letters, digits, - and _, as in daily-summary", zh: "“%{name}”不能用作名称。请用文字、数字、- 和 _，最多 %{most} 个字符，例如 daily-summary" }
definition.bad_type: { en: "\"%{name}\" is not an event type. Join words with dots, in up to %{most} characters, as in research.article_found", zh: "“%{name}”不是有效的事件类型。请用点连接单词，最多 %{most} 个字符，例如 research.article_found" }
definition.bad_pattern: { en: "\"%{name}\" is not an event type or pattern. Write one like research.article_found, research.* or *", zh: "“%{name}”不是有效的事件类型或模式。请写成 research.article_found、research.* 或 * 的形式" }
definition.bad_root: { en: "the path \"%{path}\" must start at event, payload, previous, steps, context or workflow_id", zh: "路径“%{path}”必须以 event、payload、previous、steps、context 或 workflow_id 开头" }
definition.bad_path: { en: "\"%{path}\" is not a path. Join keys with dots, as in payload.items.0.title", zh: "“%{path}”不是有效的路径。请用点连接各级键名，例如 payload.items.0.title" }
definition.not_known_here: { en: "\"%{path}\" never has a value here. previous and steps are for steps, error for on_error, and a schedule alone brings no event", zh: "“%{path}”在这里不会有值。previous 和 steps 只用于步骤，error 只用于 on_error，单独的 schedule 没有事件" }
definition.unclosed: { en: "the {{ before \"%{text}\" is not closed. Add }}", zh: "“%{text}”前面的 {{ 没有闭合，请补上 }}" }
definition.bad_default: { en: "in \"%{text}\", what follows | must be a default in JSON, such as \"a friend\" in double quotes, 0 or null", zh: "“%{text}”中，| 后面应是 JSON 写法的默认值，例如带双引号的 \"朋友\"、0 或 null" }
definition.no_value: { en: "no value for: %{paths}. Give a default, as in %{example}, or skip the step with a condition", zh: "没有值：%{paths}。请给出默认值，例如 %{example}，或用 condition 跳过这一步" }
definition.input_too_large: { en: "the step's input is over %{most} MB once filled in. Pass only the fields that it needs", zh: "步骤的输入填充后超过 %{most} MB。请只传入需要的字段" }
definition.bad_conditions: { en: "conditions map paths to tests, as in {\"payload.importance\": {\"gte\": 7}}", zh: "条件应写成“路径: 判断”，例如 {\"payload.importance\": {\"gte\": 7}}" }
definition.bad_operator: { en: "unknown operator \"%{name}\" for %{path}. Use one of %{known}", zh: "%{path} 的运算符“%{name}”无法识别。可用的有 %{known}" }
definition.needs_list: { en: "\"in\" for %{path} takes a list, as in {\"in\": [\"a\", \"b\"]}", zh: "%{path} 的 in 需要一个列表，例如 {\"in\": [\"a\", \"b\"]}" }
definition.needs_number: { en: "\"%{name}\" for %{path} takes a number or text", zh: "%{path} 的 %{name} 需要数字或文字" }
definition.test_fails: { en: "needs %{test}, but %{path} is %{value}", zh: "要求 %{test}，但 %{path} 是 %{value}" }
definition.test_missing: { en: "needs %{test}, but there is no %{path}", zh: "要求 %{test}，但没有 %{path}" }
definition.bad_schedule: { en: "\"%{text}\" is not a cron schedule. Give minute (0-59), hour (0-23), day (1-31), month (1-12) and weekday (0-7), as in \"0 9 * * 1-5\"", zh: "“%{text}”不是有效的 cron 表达式。请依次写分（0-59）、时（0-23）、日（1-31）、月（1-12）、星期（0-7），例如 \"0 9 * * 1-5\"" }
definition.never_due: { en: "the schedule \"%{text}\" never comes. Check its day and month", zh: "“%{text}”这个时间永远不会到来，请检查日和月" }
definition.line: { en: "line %{line}", zh: "第 %{line} 行" }
definition.not_json: { en: "not valid JSON: %{cause}", zh: "不是有效的 JSON：%{cause}" }
definition.not_yaml: { en: "not valid YAML: %{cause}", zh: "不是有效的 YAML：%{cause}" }
definition.too_large: { en: "a workflow may be at most %{most} KB. Keep large data in the context or in a program", zh: "工作流最大 %{most} KB。大量数据请放在上下文或程序里" }
definition.too_deep: { en: "this is nested more than %{most} deep. Flatten it", zh: "嵌套超过 %{most} 层，请减少层级" }
definition.too_many_brackets: { en: "a YAML workflow may hold at most %{most} opening brackets. Shorten it, or write it as JSON", zh: "YAML 工作流最多有 %{most} 个左括号。请精简，或改用 JSON" }
definition.too_many_steps: { en: "a workflow may have at most %{most} steps. Split it, and join the parts with output_event", zh: "一个工作流最多 %{most} 个步骤。请拆开，再用 output_event 衔接" }
definition.not_a_number: { en: ".nan and .inf are not numbers that a workflow can hold. Write a number, or put the word in quotes", zh: "工作流不能使用 .nan 和 .inf。请写数字，或给它加上引号" }
definition.key_twice: { en: "\"%{key}\" is given twice. Keep one", zh: "“%{key}”出现了两次，请只保留一个" }
definition.not_a_workflow: { en: "this is not a workflow, which has workflow_id, trigger and steps. See some with: ocean-chat workflow examples", zh: "这不是工作流：工作流应有 workflow_id、trigger 和 steps。查看示例：ocean-chat workflow examples" }
definition.required: { en: "\"%{key}\" is missing. A workflow has workflow_id, trigger and steps", zh: "缺少 %{key}。工作流应有 workflow_id、trigger 和 steps" }
definition.belongs_to_trigger: { en: "has no effect here. Move it inside trigger; in YAML, indent it", zh: "放在这里不起作用。请移到 trigger 里面；YAML 中需要缩进" }
definition.not_a_condition: { en: "has no effect, so the step would always run. Use condition", zh: "不起作用，这一步将总是运行。请改用 condition" }
definition.misspelt: { en: "unknown key \"%{key}\". Did you mean \"%{meant}\"?", zh: "无法识别“%{key}”，是不是想写 %{meant}？" }
definition.unknown_key: { en: "unknown key \"%{key}\". The keys here are %{known}", zh: "无法识别“%{key}”。这里可用的有 %{known}" }
definition.no_trigger: { en: "nothing would start this workflow. Give an event_type, a schedule or both", zh: "没有什么能启动这个工作流。请写上 event_type 或 schedule" }
definition.not_a_step: { en: "this must be one step, as in {\"agent\": \"NAME\"}", zh: "这里应是一个步骤，例如 {\"agent\": \"名称\"}" }
definition.no_work: { en: "the step has no agent. Give it agent, parallel, or a condition with then", zh: "这个步骤没有 agent。请写上 agent、parallel，或带 then 的 condition" }
definition.mixed_work: { en: "a step has only one of agent (with action and input), parallel, and then/else. Move the rest to a step of its own", zh: "一个步骤只能有 agent（连同 action、input）、parallel、then/else 三者之一。请把其余的写成单独的步骤" }
definition.half_a_choice: { en: "a choice needs both condition and then; else is optional", zh: "分支需要同时有 condition 和 then，else 可以不写" }
definition.chosen_by_text: { en: "a placeholder may not choose the program. Name it here, and choose with condition, then and else", zh: "不能用占位符来选择程序。请直接写名称，需要选择时用 condition、then 和 else" }
definition.extra_too_large: { en: "the step's other keys are over %{most} KB. Move them into input", zh: "步骤的其他键超过 %{most} KB，请移到 input 里" }
definition.bad_attempts: { en: "this must be a whole number from 1 to %{most}; the first attempt counts", zh: "这里应是 1 到 %{most} 的整数，第一次尝试也算在内" }
definition.bad_backoff: { en: "this must be a number of seconds from 0 to %{most}", zh: "这里应是 0 到 %{most} 之间的秒数" }
definition.needs_text: { en: "this must be text. Put it in quotes", zh: "这里应是文字，请加上引号" }
definition.needs_object: { en: "this must be an object, with keys and values", zh: "这里应是由键和值组成的对象" }
definition.needs_items: { en: "this must be a list with at least one item", zh: "这里应是列表，且至少有一项" }
definition.needs_flag: { en: "this must be true or false", zh: "这里应是 true 或 false" }
definition.other_type: { en: "it starts on %{trigger}, and this event is %{name}", zh: "它由 %{trigger} 触发，而这个事件是 %{name}" }
definition.bad_time_limit: { en: "this must be a number of seconds above 0, and at most %{most}", zh: "这里应是大于 0 且不超过 %{most} 的秒数" }
definition.dot_in_id: { en: "a step's id cannot hold a dot, which would end it in a path. Use - or _", zh: "步骤的 id 不能含有点，否则在路径里会被截断。请改用 - 或 _" }
definition.id_twice: { en: "the id \"%{id}\" is also that of %{other}. Give each step its own", zh: "id“%{id}”已被 %{other} 使用。请给每个步骤不同的 id" }
definition.needs_step_id: { en: "steps must be followed by a step's id, as in steps.lookup.text", zh: "steps 后面要跟步骤的 id，例如 steps.lookup.text" }
definition.unknown_step: { en: "\"%{path}\" names no step. Give an earlier step \"id: %{id}\"", zh: "“%{path}”没有对应的步骤。请给前面的某一步加上“id: %{id}”" }
definition.or_one_of: { en: "%{problem}, or use one of: %{known}", zh: "%{problem}，或改用：%{known}" }
definition.later_step: { en: "\"%{path}\" is the result of %{other}, which has not ended when this step begins. Move this step after it", zh: "“%{path}”是 %{other} 的结果，而这一步开始时它还没有结束。请把这一步移到它后面" }
definition.bad_alternatives: { en: "\"%{key}\" takes a list of conditions, as in {\"%{key}\": [{\"payload.a\": 1}, {\"payload.b\": 2}]}", zh: "%{key} 需要一个条件列表，例如 {\"%{key}\": [{\"payload.a\": 1}, {\"payload.b\": 2}]}" }
definition.or_else: { en: "; or it ", zh: "；或者" }
definition.exists_needs_flag: { en: "\"exists\" for %{path} takes true or false", zh: "%{path} 的 exists 应是 true 或 false" }
definition.not_a_time_limit: { en: "timeout is only passed on to the program. For a time limit, write timeout_seconds", zh: "timeout 只会传给程序。要限制时间，请写 timeout_seconds" }
