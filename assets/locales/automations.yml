view.automations: { en: "Automations", zh: "自动化" }
place.automations: { en: "In Automations", zh: "自动化" }
action.show_automations: { en: "Automations: workflows and their runs", zh: "自动化：工作流和运行记录" }
action.enable_workflow: { en: "Enable the workflow", zh: "启用工作流" }
action.disable_workflow: { en: "Disable the workflow", zh: "停用工作流" }
action.run_workflow: { en: "Run the scheduled workflow now", zh: "立即运行定时工作流" }
action.retry_run: { en: "Retry the run from its failed step", zh: "从失败的步骤重试" }
action.show_run: { en: "Show the run's inputs and results in full", zh: "查看这次运行的完整输入和结果" }
action.add_example: { en: "Add an example workflow", zh: "添加示例工作流" }
hint.enable_workflow: { en: "enable", zh: "启用" }
hint.disable_workflow: { en: "disable", zh: "停用" }
hint.run_workflow: { en: "run now", zh: "立即运行" }
hint.retry_run: { en: "retry", zh: "重试" }
hint.show_run: { en: "details", zh: "详情" }
hint.add_example: { en: "examples", zh: "示例" }

automations.badge: { en: "✗ %{count} automations failed", zh: "✗ %{count} 次自动化失败" }
automations.badge_one: { en: "✗ %{count} automation failed", zh: "✗ %{count} 次自动化失败" }
automations.none: { en: "Nothing runs by itself yet", zh: "还没有自动运行的工作流" }
automations.what:
  en: "A workflow acts when something happens, or on a schedule: it can answer a new thread, or list the day's meetings."
  zh: "工作流会在事件发生时或按时自动执行，比如回复新话题，或列出当天的约见。"
automations.try: { en: "Press %{key} to start from an example.", zh: "按 %{key} 从示例开始。" }
automations.own: { en: "Or write your own: ocean-chat workflow add FILE", zh: "也可以自己写：ocean-chat workflow add 文件" }
automations.workflows: { en: "Workflows", zh: "工作流" }
automations.runs: { en: "Runs", zh: "运行记录" }
automations.steps: { en: "Steps", zh: "步骤" }
automations.off: { en: "off", zh: "已停用" }
automations.on_event: { en: "on %{name}", zh: "事件 %{name}" }
automations.next: { en: "next %{time}", zh: "下次 %{time}" }
automations.no_runs: { en: "It has not run yet", zh: "还没有运行过" }
automations.see_all: { en: "%{key} shows all", zh: "%{key} 查看全部" }
automations.waiting: { en: "waiting", zh: "等待中" }
automations.running: { en: "running", zh: "运行中" }
automations.skipped: { en: "skipped", zh: "已跳过" }
automations.failed: { en: "failed", zh: "失败" }
automations.attempts: { en: "%{count} attempts", zh: "尝试 %{count} 次" }
automations.input: { en: "Input", zh: "输入" }
automations.result: { en: "Result", zh: "结果" }
automations.event: { en: "The event", zh: "触发事件" }
automations.enabled: { en: "%{name} is enabled", zh: "已启用「%{name}」" }
automations.disabled: { en: "%{name} is disabled", zh: "已停用「%{name}」" }
automations.added: { en: "Added %{name}", zh: "已添加「%{name}」" }
automations.examples: { en: "Example workflows", zh: "示例工作流" }
automations.find_example: { en: "Choose one to read it first", zh: "选一个，先看看内容" }
automations.already_added: { en: "added", zh: "已添加" }
automations.add: { en: "Add and enable", zh: "添加并启用" }
automations.replace: { en: "Replace mine", zh: "替换现有的" }
automations.cancelled: { en: "not run", zh: "未运行" }
automations.on_error: { en: "on error: %{step}", zh: "出错时：%{step}" }
automations.subscription: { en: "The subscription %{id}, which runs %{path}", zh: "订阅 %{id}，运行 %{path}" }
automations.parallel: { en: "At the same time", zh: "同时执行" }
automations.choice: { en: "By condition", zh: "按条件执行" }
