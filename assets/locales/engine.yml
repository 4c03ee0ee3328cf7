engine.no_workflow: { en: "there is no workflow %{id}. List them with: ocean-chat workflow list", zh: "没有工作流 %{id}。查看全部工作流：ocean-chat workflow list" }
engine.no_run: { en: "there is no run %{id}. List them with: ocean-chat workflow history", zh: "没有运行记录 %{id}。查看全部记录：ocean-chat workflow history" }
engine.no_subscription: { en: "there is no subscription %{id}. List them with: ocean-chat events subscribe --list", zh: "没有订阅 %{id}。查看全部订阅：ocean-chat events subscribe --list" }
engine.id_is_a_subscription: { en: "%{id} is the id of a subscription. Give the workflow another", zh: "%{id} 已是一个订阅的编号，请给工作流换一个" }
engine.too_many: { en: "there are already %{most} workflows and subscriptions. Remove one with: ocean-chat workflow remove ID", zh: "工作流和订阅已有 %{most} 个，达到上限。请先删除一个：ocean-chat workflow remove 编号" }
engine.other_agent: { en: "what %{agent} adds may call only %{agent} and ocean-chat, not %{other}. The user can add it instead", zh: "%{agent} 添加的内容只能调用 %{agent} 和 ocean-chat，不能调用 %{other}。可以改由用户本人添加" }
engine.handler_is_no_file: { en: "%{path} is not a file. Give the path of the program that handles the events", zh: "%{path} 不是文件。请给出处理事件的程序的路径" }
engine.handler_is_not_built_in: { en: "ocean-chat is the built-in agent, which runs no handler. Choose another name", zh: "ocean-chat 是内置智能体，不运行处理程序。请换一个名字" }
engine.not_failed: { en: "%{id} has not failed. To run it again from the start: ocean-chat workflow replay %{id}", zh: "%{id} 并未失败。要从头再运行一次：ocean-chat workflow replay %{id}" }
engine.chain_is_full: { en: "The event %{event} has led to %{most} further runs, so its chain was stopped. Look for workflows that start each other: ocean-chat workflow history", zh: "事件 %{event} 已接连引发 %{most} 次运行，这条链已被中止。请检查是否有工作流在互相触发：ocean-chat workflow history" }
engine.passed_over: { en: "another process has taken over the workflows", zh: "工作流已由另一个进程接管" }
engine.restored: { en: "it was unfinished in the backup that was restored, and may have run since. Retry it if it is still wanted", zh: "恢复的备份里这次运行尚未结束，之后可能已经执行过。如仍需要，请重试" }
engine.no_program: { en: "nothing provides the agent %{agent}. Register it with: ocean-chat agent register --name %{agent} --program PATH", zh: "找不到智能体 %{agent} 的程序。注册方法：ocean-chat agent register --name %{agent} --program 路径" }
engine.no_script: { en: "%{folder} has no %{action}.py or %{action}.js. Add one, or register a program with: ocean-chat agent register --name %{agent} --program PATH", zh: "%{folder} 里没有 %{action}.py 或 %{action}.js。请添加脚本，或注册程序：ocean-chat agent register --name %{agent} --program 路径" }

program.not_started: { en: "%{path} could not be started: %{cause}. Check that it is executable and that its interpreter is installed", zh: "无法启动 %{path}：%{cause}。请确认它可以执行，且已安装所需的解释器" }
program.timed_out: { en: "the program was stopped after %{seconds} s. To allow longer, give the step timeout_seconds, or set program_seconds under [automation] in config.toml", zh: "程序运行超过 %{seconds} 秒，已被终止。如需更久，请给步骤加上 timeout_seconds，或在 config.toml 的 [automation] 下设置 program_seconds" }
program.too_much_output: { en: "the program was stopped for printing more than %{most} KB. Have it write a file, and print the path", zh: "程序输出超过 %{most} KB，已被终止。请改为写入文件，只输出路径" }
program.exited: { en: "the program exited with code %{code}", zh: "程序以状态码 %{code} 退出" }
program.killed: { en: "the program was killed (%{status})", zh: "程序被强行终止（%{status}）" }
engine.cause_is_gone: { en: "an event that led to this run is no longer kept, so it is not known whose conversation the run may read. Start a new run", zh: "引发这次运行的事件已不再保留，无法确定它可以读取谁的对话。请重新发起一次运行" }
engine.timed_out: { en: "the action did not finish within %{seconds} s. To allow longer, give the step timeout_seconds", zh: "这个动作没有在 %{seconds} 秒内完成。如需更久，请给步骤加上 timeout_seconds" }
engine.may_yet_happen: { en: "the server did not answer within %{seconds} s, so the change may still happen. Look whether it has before you retry the run", zh: "服务器没有在 %{seconds} 秒内响应，这项更改仍可能生效。请先确认，再重试这次运行" }
engine.cut_short: { en: "the client stopped during this step, so it may or may not have happened. Look whether it has before you retry the run", zh: "客户端在这一步中途停止，无法确定它是否已生效。请先确认，再重试这次运行" }
