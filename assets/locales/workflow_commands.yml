help.workflow.about: { en: "Add, test and inspect workflows, which run by themselves on an event or a schedule", zh: "添加、试运行和查看工作流；工作流在事件发生时或按时自动运行" }
help.workflow.add.about: { en: "Add a workflow, or replace the one with its id", zh: "添加工作流，或替换 id 相同的那个" }
help.workflow.add.file: { en: "A JSON or YAML file, or - for standard input", zh: "JSON 或 YAML 文件；- 表示标准输入" }
help.workflow.validate.about: { en: "Check a file, or all the workflows that you have added", zh: "检查一个文件，或所有已添加的工作流" }
help.workflow.validate.file: { en: "A JSON or YAML file, or - for standard input", zh: "JSON 或 YAML 文件；- 表示标准输入" }
help.workflow.list.about: { en: "List the workflows and what starts them", zh: "列出工作流及其触发条件" }
help.workflow.enable.about: { en: "Let a workflow run, from now on", zh: "启用工作流，从现在起生效" }
help.workflow.enable.id: { en: "The workflow's id", zh: "工作流的 id" }
help.workflow.disable.about: { en: "Stop a workflow from starting, and cancel its runs that wait", zh: "停用工作流，并取消它等待中的运行" }
help.workflow.disable.id: { en: "The workflow's id", zh: "工作流的 id" }
help.workflow.remove.about: { en: "Remove a workflow; its history stays", zh: "删除工作流，运行记录会保留" }
help.workflow.remove.id: { en: "The workflow's id", zh: "工作流的 id" }
help.workflow.test.about: { en: "Show what a workflow would do, and do nothing", zh: "显示工作流会做什么，但不实际执行" }
help.workflow.test.id: { en: "The workflow's id, or its file", zh: "工作流的 id 或文件" }
help.workflow.test.event: { en: "A file with the event to try; by default, the latest that it listens to", zh: "用来试的事件文件；默认用它监听的最近一个事件" }
help.workflow.test.payload: { en: "The payload of an event to try", zh: "用来试的事件的内容" }
help.workflow.test.event_type: { en: "That event's type; by default, the trigger's", zh: "该事件的类型；默认取自触发条件" }
help.workflow.run.about: { en: "Start a run now, whatever the trigger says", zh: "不论触发条件，立即运行一次" }
help.workflow.run.id: { en: "The workflow's id", zh: "工作流的 id" }
help.workflow.run.payload: { en: "The payload that its steps get, or - for standard input", zh: "交给各步骤的内容；- 表示标准输入" }
help.workflow.history.about: { en: "List runs, the latest first", zh: "列出运行记录，最近的在前" }
help.workflow.history.id: { en: "Only this workflow's or subscription's", zh: "只看这个工作流或订阅" }
help.workflow.history.limit: { en: "How many to list", zh: "列出多少条" }
help.workflow.inspect.about: { en: "Show a workflow's steps, or what each step of a run came to", zh: "查看工作流的步骤，或某次运行中各步骤的结果" }
help.workflow.inspect.id: { en: "A workflow's id, or a run's from `workflow history`", zh: "工作流的 id，或 `workflow history` 中的运行编号" }
help.workflow.replay.about: { en: "Run all the steps again on the same event", zh: "用同一个事件把所有步骤重新运行一遍" }
help.workflow.replay.run: { en: "The run's id, from `workflow history`", zh: "运行编号，见 `workflow history`" }
help.workflow.retry.about: { en: "Go on with a failed run from the step that failed", zh: "从失败的步骤起继续运行" }
help.workflow.retry.run: { en: "The run's id, from `workflow history`", zh: "运行编号，见 `workflow history`" }
help.workflow.examples.about: { en: "List the example workflows, or print one", zh: "列出示例工作流，或输出其中一个" }
help.workflow.examples.name: { en: "The example to print", zh: "要输出的示例" }

steering.none: { en: "No workflows. Start from one of: ocean-chat workflow examples", zh: "还没有工作流。可以从示例开始：ocean-chat workflow examples" }
steering.no_runs: { en: "No runs yet.", zh: "还没有运行记录。" }
steering.added: { en: "Added %{id}.", zh: "已添加 %{id}。" }
steering.replaced: { en: "Replaced %{id}.", zh: "已替换 %{id}。" }
steering.enabled: { en: "Enabled %{id}.", zh: "已启用 %{id}。" }
steering.disabled: { en: "Disabled %{id}.", zh: "已停用 %{id}。" }
steering.removed: { en: "Removed %{id}.", zh: "已删除 %{id}。" }
steering.added_disabled: { en: "Its file says that it is disabled. Enable it with: ocean-chat workflow enable %{id}", zh: "文件里写的是停用。启用方法：ocean-chat workflow enable %{id}" }
steering.no_client: { en: "Workflows run while the screen or `ocean-chat serve` is open, and neither is now.", zh: "工作流只在界面或 `ocean-chat serve` 开着时运行，现在两者都没有开。" }
steering.standard_input: { en: "standard input", zh: "标准输入" }
steering.valid: { en: "%{name} is valid.", zh: "%{name} 没有问题。" }
steering.use_example: { en: "Add one with: ocean-chat workflow examples NAME | ocean-chat workflow add -", zh: "添加方法：ocean-chat workflow examples 名称 | ocean-chat workflow add -" }
steering.no_example: { en: "there is no example %{name}. Choose from %{known}", zh: "没有名为 %{name} 的示例。可选的有 %{known}" }
steering.on: { en: "enabled", zh: "已启用" }
steering.off: { en: "disabled", zh: "已停用" }
steering.next: { en: "next %{time}", zh: "下次 %{time}" }
steering.owner: { en: "Added by %{agent}, and bound by its permissions", zh: "由 %{agent} 添加，受其权限约束" }
steering.state_queued: { en: "queued", zh: "排队中" }
steering.state_running: { en: "running", zh: "运行中" }
steering.state_waiting: { en: "waiting", zh: "等待中" }
steering.state_completed: { en: "completed", zh: "已完成" }
steering.state_failed: { en: "failed", zh: "失败" }
steering.state_cancelled: { en: "cancelled", zh: "已取消" }
steering.skipped: { en: "skipped", zh: "跳过" }
steering.continued: { en: "failed, and the run went on", zh: "失败，已继续运行" }
steering.attempts: { en: "%{count} attempts", zh: "尝试 %{count} 次" }
steering.event: { en: "Event: %{name}  %{id}  %{text}", zh: "事件：%{name}  %{id}  %{text}" }
steering.on_schedule: { en: "At a scheduled time:", zh: "到了预定的时间：" }
steering.would_start: { en: "The trigger matches. Nothing was run.", zh: "符合触发条件。以下步骤并未实际执行。" }
steering.would_not_start: { en: "The trigger does not match: %{text}. If it did:", zh: "不符合触发条件：%{text}。假如符合：" }
steering.would_run: { en: "would run", zh: "会运行" }
steering.would_fail: { en: "would fail", zh: "会失败" }
steering.depends: { en: "depends on an earlier result", zh: "取决于前面的结果" }
steering.on_error: { en: "only after a failure", zh: "仅在失败后运行" }
steering.only_if: { en: "only if: %{text}", zh: "条件：%{text}" }
steering.unmet: { en: "not met: %{text}", zh: "未满足：%{text}" }
steering.input: { en: "input: %{text}", zh: "输入：%{text}" }
steering.missing: { en: "no value for: %{text}", zh: "没有值：%{text}" }
steering.result: { en: "result: %{text}", zh: "结果：%{text}" }
steering.error: { en: "error: %{text}", zh: "错误：%{text}" }
steering.publishes: { en: "publishes: %{text}", zh: "发布：%{text}" }
steering.step_id: { en: "id: %{text}", zh: "id：%{text}" }
steering.time_limit: { en: "time limit: %{text} s", zh: "时限：%{text} 秒" }
