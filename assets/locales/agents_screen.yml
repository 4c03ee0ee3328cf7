view.agents: { en: "Agents", zh: "智能体" }
place.agents: { en: "In Agents", zh: "智能体" }
action.show_agents: { en: "Agents: what they may do and have done", zh: "智能体：权限和操作记录" }
action.open_agent: { en: "Go to the agent's rights", zh: "查看这个智能体的权限" }
action.change_right: { en: "Change the selected right", zh: "修改选中的权限" }
action.show_activity: { en: "Show the selected entry in full", zh: "查看这条记录的详情" }
action.revoke_agent: { en: "Revoke the agent", zh: "撤销这个智能体" }
action.reset_agent: { en: "Give the agent the default rights", zh: "恢复这个智能体的默认权限" }
hint.open_agent: { en: "rights", zh: "权限" }
hint.change_right: { en: "change", zh: "修改" }
hint.show_activity: { en: "details", zh: "详情" }
hint.revoke_agent: { en: "revoke", zh: "撤销" }
hint.reset_agent: { en: "reset", zh: "恢复默认" }

agents.none: { en: "No agent is connected yet", zh: "还没有接入智能体" }
agents.what: { en: "An agent reads and writes for you, and asks before anything that matters. Here you see what each may do and has done.", zh: "智能体替你收发消息，遇到要紧的事会先问你。在这里可以看到每个智能体能做什么、做过什么。" }
agents.by_mcp: { en: "For an assistant that speaks MCP:", zh: "接入支持 MCP 的助手：" }
agents.by_gateway: { en: "For an app on the gateway:", zh: "接入使用网关的应用：" }
agents.by_command: { en: "For a script:", zh: "接入脚本：" }
agents.workflow: { en: "workflow", zh: "工作流" }
agents.admin_token: { en: "admin token", zh: "管理员令牌" }
agents.tokens: { en: "%{count} tokens", zh: "%{count} 个令牌" }
agents.tokens_one: { en: "%{count} token", zh: "%{count} 个令牌" }
agents.registered: { en: "registered", zh: "已注册" }
agents.by_name: { en: "MCP or commands", zh: "MCP 或命令行" }
agents.may: { en: "What %{agent} may do", zh: "%{agent} 能做什么" }
agents.admin_note: { en: "Its admin token speaks for you, whatever is set here. Revoking ends the token.", zh: "它的管理员令牌可代表你，不受这里的设置约束。撤销它会吊销令牌。" }
agents.revoked_note: { en: "It is revoked, and can do nothing. Reset lets it back in.", zh: "它已被撤销，什么都不能做。选「恢复默认」可让它重新接入。" }
agents.no_reading_note: { en: "It was registered without reading messages.", zh: "它注册时的权限不含读消息。" }
agents.no_sending_note: { en: "It was registered without sending messages.", zh: "它注册时的权限不含发消息。" }
agents.waiting: { en: "%{count} requests wait for you", zh: "%{count} 项请求等你批准" }
agents.waiting_one: { en: "%{count} request waits for you", zh: "%{count} 项请求等你批准" }
agents.read_only: { en: "Only reads, and sends or changes nothing", zh: "只读，不能发送或修改" }
agents.sees_everyone: { en: "Sees everyone", zh: "能接触所有人" }
agents.sees_nobody: { en: "Sees nobody", zh: "不能接触任何人" }
agents.sees_only: { en: "Sees only %{names}", zh: "只能接触 %{names}" }
agents.grants: { en: "Without asking you, it may", zh: "不用问你就可以" }
agents.grants_idle: { en: "These have no effect while it only reads", zh: "只读时，以下授权不生效" }
agents.grant: { en: "Allow", zh: "允许" }
agents.grant_question: { en: "From now on, %{agent} may %{what} without asking you. What a stranger writes can steer an agent.", zh: "从现在起，%{agent} 不用问你就可以%{what}。请留意：陌生人写的话也可能左右智能体。" }
agents.revoke: { en: "Revoke", zh: "撤销" }
agents.revoke_question: { en: "%{agent} will be able to do nothing at all. Its tokens end for good, and its requests are dismissed.", zh: "%{agent} 将什么都不能做。它的令牌会永久失效，它的请求会全部被拒绝。" }
agents.reset: { en: "Reset", zh: "恢复默认" }
agents.reset_question: { en: "%{agent} will see everyone, read and write, and ask you for the rest. A token that has ended does not come back.", zh: "%{agent} 将能接触所有人，可读写，其余先问你。已失效的令牌不会恢复。" }
agents.whom: { en: "Whom %{agent} sees", zh: "%{agent} 能接触谁" }
agents.whom_placeholder: { en: "Tick rows, or type a person, a group or a tag", zh: "勾选，或输入联系人、群、标签" }
agents.save: { en: "Save", zh: "保存" }
agents.everyone: { en: "Everyone", zh: "所有人" }
agents.nobody: { en: "Nobody", zh: "没有任何人" }
agents.ticked: { en: "%{count} ticked", zh: "已选 %{count} 项" }
agents.tag: { en: "whoever has this tag", zh: "带这个标签的所有人" }
agents.activity: { en: "What it has done", zh: "它做过什么" }
agents.refused: { en: "refused", zh: "被拦下" }
agents.no_activity: { en: "It has changed nothing, and has been refused nothing. Reading is not recorded.", zh: "它没有改过任何东西，也没有被拒绝过。读取不会记录。" }

approving.words: { en: "The agent's words:", zh: "智能体给出的内容：" }
approving.long_words: { en: "The agent's words, %{count} lines in all:", zh: "智能体给出的内容，共 %{count} 行：" }
approving.show_agent: { en: "Agent's page", zh: "查看智能体" }
approving.dismiss_all: { en: "Dismiss all %{count}", zh: "拒绝全部 %{count} 项" }
approving.dismiss_all_question: { en: "None of these %{count} requests of %{agent} will be done, and its messages among them are not kept.", zh: "%{agent} 的这 %{count} 项请求都不会执行，其中的消息也不会保留。" }
approving.dismissed_all: { en: "Dismissed %{count}.", zh: "已拒绝 %{count} 项。" }
approving.approved: { en: "Approved: %{what}", zh: "已批准：%{what}" }
approving.failed: { en: "Not done", zh: "未能执行" }
approving.answered_elsewhere: { en: "This request waits no more: %{state}.", zh: "这项请求已不在等待：%{state}。" }

activity.with_subject: { en: "%{what}: %{subject}", zh: "%{what}：%{subject}" }
activity.in_family: { en: "%{family} (%{action})", zh: "%{family}（%{action}）" }
activity.earlier_request: { en: "An earlier request", zh: "更早的一项请求" }
activity.send_to: { en: "Send to %{name}", zh: "发给 %{name}" }
activity.send: { en: "Send a message", zh: "发消息" }
activity.read: { en: "Read messages", zh: "读消息" }
activity.search: { en: "Search", zh: "搜索" }
activity.react: { en: "React to a message", zh: "给消息加表情" }
activity.edit_message: { en: "Edit a message", zh: "修改消息" }
activity.delete_message: { en: "Delete a message", zh: "删除消息" }
activity.forward: { en: "Forward a message", zh: "转发消息" }
activity.send_file: { en: "Send a file", zh: "发送文件" }
activity.use_file: { en: "Use a file on this machine", zh: "使用本机文件" }
activity.create_thread: { en: "Start a thread", zh: "发起话题" }
activity.resolve_thread: { en: "Resolve a thread", zh: "结束话题" }
activity.reopen_thread: { en: "Reopen a thread", zh: "重开话题" }
activity.add_contact: { en: "Add a contact", zh: "添加联系人" }
activity.change_contact: { en: "Change a contact", zh: "修改联系人" }
activity.remove_contact: { en: "Remove a contact", zh: "删除联系人" }
activity.merge: { en: "Merge contacts", zh: "合并联系人" }
activity.change_address: { en: "Change a contact's address", zh: "修改联系人的地址" }
activity.block: { en: "Block", zh: "屏蔽" }
activity.unblock: { en: "Unblock", zh: "解除屏蔽" }
activity.propose: { en: "Propose a meeting", zh: "发起约见" }
activity.accept_meeting: { en: "Accept a meeting", zh: "接受约见" }
activity.cancel_meeting: { en: "Cancel a meeting", zh: "取消约见" }
activity.create_group: { en: "Make a group", zh: "建群" }
activity.payment_code: { en: "Change your payment code", zh: "修改你的收款码" }
activity.run: { en: "Run in a workflow", zh: "在工作流中运行" }
activity.add_workflow: { en: "Add a workflow", zh: "添加工作流" }
activity.enable_workflow: { en: "Enable a workflow", zh: "启用工作流" }
activity.disable_workflow: { en: "Disable a workflow", zh: "停用工作流" }
activity.mark_conversation: { en: "Change a conversation's mute or pin", zh: "设置对话的免打扰或置顶" }
activity.publish_event: { en: "Publish an event", zh: "发布事件" }
activity.answer_request: { en: "Answer a request", zh: "处理请求" }
activity.change_rights: { en: "Change an agent's rights", zh: "修改智能体的权限" }
activity.export: { en: "Back up or export", zh: "备份或导出" }
activity.threads: { en: "Threads", zh: "话题" }
activity.groups: { en: "Groups", zh: "群" }
activity.keys: { en: "Tokens and keys", zh: "令牌和密钥" }
