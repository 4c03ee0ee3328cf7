grant.strangers: { en: "write to unknown addresses", zh: "给陌生地址发消息" }
grant.meetings: { en: "accept, move and cancel meetings", zh: "接受、改期、取消约见" }
grant.files: { en: "send files", zh: "发送文件" }
grant.contacts: { en: "merge, remove, rename and block", zh: "合并、删除、改名、屏蔽" }
grant.groups: { en: "change groups", zh: "变更群" }
grant.publish: { en: "publish in the directory", zh: "发布到黄页" }
grant.market: { en: "commit you in the market", zh: "在集市里替你做承诺" }
grant.workflows: { en: "add, change and run workflows", zh: "添加、修改、运行工作流" }

rights.revoked: { en: "the user has revoked the agent %{agent}. They can let it back in with `ocean-chat agent reset`", zh: "智能体 %{agent} 已被用户撤销。用户可用 `ocean-chat agent reset` 恢复" }
rights.read_only: { en: "the agent %{agent} may only read, so it cannot use `%{subject}`. Ask the user to change that", zh: "智能体 %{agent} 只能读，不能使用 `%{subject}`。如有需要，请让用户修改" }
rights.narrowed: { en: "the agent %{agent} is narrowed to certain people and groups, and this goes beyond them. Ask the user to change that", zh: "智能体 %{agent} 只能接触指定的人和群，这超出了范围。如有需要，请让用户修改" }
rights.no_reading:
  en: "the permissions of the agent %{agent} do not let it read conversations. The user can add message.received under `subscribe`"
  zh: "智能体 %{agent} 的权限不允许它读对话。用户可在 `subscribe` 下加上 message.received"
rights.no_sending:
  en: "the permissions of the agent %{agent} do not let it send or change anything. The user can add message.sent under `publish`"
  zh: "智能体 %{agent} 的权限不允许它发消息或做修改。用户可在 `publish` 下加上 message.sent"
rights.no_grant:
  en: "the agent %{agent} may not use `%{action}` for this without the grant “%{grant}”, which the user can give with `ocean-chat agent grant`"
  zh: "智能体 %{agent} 没有「%{grant}」授权，不能这样使用 `%{action}`。用户可用 `ocean-chat agent grant` 授权"
rights.profile_file: { en: "%{path} is among the profile's own files, which no agent may send or replace", zh: "%{path} 属于账号自身的文件，智能体不能发送或替换" }
rights.others_reader: { en: "the reader %{name} belongs to someone else, who would lose the mail. Leave the reader out to use your own", zh: "读取者 %{name} 属于别人，这样读会让对方漏掉消息。不指定读取者即可用你自己的" }
rights.too_many_named: { en: "an agent can be narrowed to at most %{most} people, groups and tags. Give the people a tag, and name that", zh: "最多只能指定 %{most} 个人、群和标签。可以给这些人加同一个标签，再指定该标签" }
rights.only_or_everyone: { en: "give either `only` or `everyone`", zh: "`only` 和 `everyone` 只能给一个" }
rights.no_agents: { en: "No agent has acted yet. `ocean-chat mcp --print-config` connects one.", zh: "还没有智能体。可用 `ocean-chat mcp --print-config` 接入一个。" }
rights.new_name: { en: "no agent called %{name} has acted yet. This holds once one does; `ocean-chat agent show` lists the known ones", zh: "还没有叫 %{name} 的智能体来过。等它出现时即按此生效；`ocean-chat agent show` 可列出已知的智能体" }
rights.brief.usual: { en: "reads and writes, and asks for the rest", zh: "可读写，其余先问你" }
rights.brief.admin: { en: "has an admin token, which speaks for you", zh: "持有管理员令牌，可代表你" }
rights.brief.revoked: { en: "revoked", zh: "已撤销" }
rights.brief.read_only: { en: "only reads", zh: "只读" }
rights.brief.started_read_only: { en: "its host starts it read-only", zh: "宿主以只读方式启动" }
rights.brief.started_only: { en: "its host starts it only for %{names}", zh: "宿主启动时仅限 %{names}" }
rights.brief.added_by: { en: "added by %{agent}, and narrowed or revoked with it", zh: "由 %{agent} 添加，随它一起受限或撤销" }
rights.brief.only: { en: "only with %{names}", zh: "仅限 %{names}" }
rights.brief.nobody: { en: "with nobody", zh: "不能接触任何人" }
rights.brief.may: { en: "may %{what}", zh: "可%{what}" }
rights.brief.no_reading: { en: "its permissions allow no reading", zh: "权限不含读消息" }
rights.brief.no_sending: { en: "its permissions allow no sending", zh: "权限不含发消息" }
rights.brief.waiting: { en: "%{count} waiting", zh: "%{count} 项待批" }

loop_guard.rounds: { en: "Two agents have answered each other %{count} times here, so this may be a loop.", zh: "两个智能体已在这里互相回复了 %{count} 轮，可能是循环。" }
loop_guard.allowance: { en: "%{count} automatic answers have gone here in a short time, so this may be a loop.", zh: "短时间内已向这里自动回复了 %{count} 条，可能是循环。" }
loop_guard.daily_cap: { en: "%{count} automatic answers have gone here within a day, which is the limit.", zh: "一天之内已向这里自动回复了 %{count} 条，到了上限。" }
loop_guard.unanswered: { en: "A workflow has written here %{count} times in quick succession with no answer, so this may be a loop.", zh: "工作流已连续向这里发了 %{count} 条而无人回应，可能是循环。" }

approval.waits: { en: "nothing was done yet: this waits for the user's approval, with the id %{id}. Do not repeat it; `ocean-chat approvals show %{id}` has the answer", zh: "尚未执行：正在等用户批准，编号 %{id}。请不要重复提交；可用 `ocean-chat approvals show %{id}` 查看结果" }
approval.was_answered: { en: "the request %{id} waits no more (%{state}), so nothing was done now. `ocean-chat approvals show %{id}` has what came of it", zh: "请求 %{id} 已不在等待中（%{state}），这次没有执行任何操作。可用 `ocean-chat approvals show %{id}` 查看结果" }
approval.changed: { en: "things have changed since it was asked for. The agent can ask again", zh: "提出请求之后情况已有变化。智能体可以重新提出" }
approval.not_done: { en: "nothing was done:", zh: "没有执行：" }
approval.too_many: { en: "%{count} requests already wait for the user, so this one was not kept. Try again once they have answered some", zh: "已有 %{count} 项请求在等用户处理，这一项没有保存。请等用户处理一些后再试" }
approval.unknown: { en: "no request has the id “%{id}”. `ocean-chat approvals` lists those that wait", zh: "没有编号为“%{id}”的请求。`ocean-chat approvals` 可列出等待中的请求" }
approval.notice: { en: "asks for your approval", zh: "有事等你批准" }
approval.none: { en: "Nothing waits for your approval.", zh: "没有等你批准的请求。" }
approval.how: { en: "Answer with `ocean-chat approvals approve ID` or `ocean-chat approvals dismiss ID`.", zh: "用 `ocean-chat approvals approve 编号` 批准，或用 `ocean-chat approvals dismiss 编号` 拒绝。" }
approval.approved: { en: "Approved.", zh: "已批准。" }
approval.dismissed: { en: "Dismissed.", zh: "已拒绝。" }
approval.state.waiting: { en: "%{agent} asks", zh: "%{agent} 请求" }
approval.state.approved: { en: "approved", zh: "已批准" }
approval.state.dismissed: { en: "dismissed", zh: "已拒绝" }
approval.state.failed: { en: "approved, but not done", zh: "已批准，但未能执行" }
approval.state.expired: { en: "expired", zh: "已过期" }
approval.state.closed: { en: "waits no more; the deal shows what came of it", zh: "已不在等待；结果见交易本身" }

approval.send_to: { en: "Send to %{name} (%{address})", zh: "发给 %{name}（%{address}）" }
approval.send_to_address: { en: "Send to the address %{address}", zh: "发给地址 %{address}" }
approval.send_to_group: { en: "Send to the group %{name}: %{members}", zh: "发到群 %{name}：%{members}" }
approval.file: { en: "The file %{name}, %{bytes} bytes", zh: "文件 %{name}，%{bytes} 字节" }
approval.file_from: { en: "From %{path}", zh: "来自 %{path}" }
approval.why.saved_by_agent: { en: "An agent saved this contact, not you, and the address has never written to you.", zh: "这个联系人是智能体保存的，不是你；该地址也从未给你发过消息。" }
approval.why.file: { en: "It is a copy, taken when the agent asked.", zh: "发送的是智能体提出请求时留下的副本。" }
approval.why.stranger: { en: "You have not saved this address, and it has never written to you.", zh: "这个地址不是你保存的，也从未给你发过消息。" }
approval.why.group: { en: "This also accepts the group.", zh: "这同时会接受这个群。" }
approval.accept_meeting: { en: "Accept the meeting with %{name}", zh: "接受与 %{name} 的约见" }
approval.cancel_meeting: { en: "Cancel your meeting with %{name}", zh: "取消与 %{name} 的约见" }
approval.move_meeting: { en: "Ask %{name} to move the meeting", zh: "请 %{name} 改期" }
approval.vote: { en: "Vote in %{name} for these times and no others, which may book you", zh: "在 %{name} 里只投以下时间，选中即算你参加" }
approval.decide: { en: "Decide the poll in %{name} for this time", zh: "把 %{name} 里的投票定在这个时间" }
approval.terms: { en: "%{terms} (%{minutes} min)", zh: "%{terms}（%{minutes} 分钟）" }
approval.new_terms: { en: "To: %{terms}", zh: "改为：%{terms}" }
approval.despite_clash: { en: "Even if it clashes with something else.", zh: "即使与其他安排冲突也照办。" }
approval.create_group: { en: "Make the group %{name} with", zh: "建群 %{name}，成员有" }
approval.add_members: { en: "Add to the group %{name}", zh: "把以下成员加入群 %{name}" }
approval.remove_members: { en: "Remove from the group %{name}", zh: "把以下成员移出群 %{name}" }
approval.rename_group: { en: "Rename the group %{name} to %{new}", zh: "把群 %{name} 改名为 %{new}" }
approval.make_admins: { en: "Make admins of the group %{name}", zh: "把以下成员设为群 %{name} 的管理员" }
approval.unmake_admins: { en: "Take away the admin's role in the group %{name} from", zh: "取消以下成员在群 %{name} 的管理员身份" }
approval.leave_group: { en: "Leave the group %{name}", zh: "退出群 %{name}" }
approval.accept_group: { en: "Accept the group %{name}", zh: "接受群 %{name}" }
approval.invite_to_group: { en: "Get an invitation with which anyone can join the group %{name}", zh: "获取群 %{name} 的邀请，拿到它的人都能进群" }
approval.not_a_contact: { en: "  %{address}, who is not a contact", zh: "  %{address}（不是联系人）" }
approval.merge: { en: "Merge %{drop} into %{keep}", zh: "把 %{drop} 合并到 %{keep}" }
approval.merge_all: { en: "Merge the contacts on each of these %{count} lines", zh: "合并以下 %{count} 行中每行的联系人" }
approval.rename: { en: "Replace all the names of %{name} by: %{new}", zh: "把 %{name} 的名字和别名全部换成：%{new}" }
approval.alias: { en: "Give %{name} the alias %{new}", zh: "给 %{name} 加别名 %{new}" }
approval.remove: { en: "Remove the contact %{name}", zh: "删除联系人 %{name}" }
approval.block: { en: "Block %{name}", zh: "屏蔽 %{name}" }
approval.unblock: { en: "Unblock %{name}", zh: "解除对 %{name} 的屏蔽" }
approval.join: { en: "Take up the invitation of “%{name}” (%{address}): save them, and greet them", zh: "接受“%{name}”（%{address}）的邀请：存为联系人并打招呼" }
approval.join_group: { en: "Ask to join their group “%{name}”", zh: "申请加入对方的群“%{name}”" }
approval.publish: { en: "Publish you in the directory as %{name}", zh: "以 %{name} 的名字把你发布到黄页" }
approval.unpublish: { en: "Take you out of the directory", zh: "把你从黄页撤下" }
approval.unlist: { en: "Take down the listing “%{title}”", zh: "下架“%{title}”" }
approval.add_workflow: { en: "Add the workflow %{id}", zh: "添加工作流 %{id}" }
approval.replace_workflow: { en: "Replace the workflow %{id}", zh: "替换工作流 %{id}" }
approval.enable_workflow: { en: "Enable the workflow %{id}", zh: "启用工作流 %{id}" }
approval.disable_workflow: { en: "Disable the workflow %{id}", zh: "停用工作流 %{id}" }
approval.remove_workflow: { en: "Remove the workflow %{id}", zh: "删除工作流 %{id}" }
approval.run_workflow: { en: "Run the workflow %{id}", zh: "运行工作流 %{id}" }
approval.rerun_workflow: { en: "Do a run of the workflow %{id} again", zh: "重做工作流 %{id} 的一次运行" }
approval.workflow_version: { en: "As it is now (version %{version})", zh: "按它现在的内容（版本 %{version}）" }

audit_log.asked: { en: "asked", zh: "请求" }
calendar.busy: { en: "Busy", zh: "忙碌" }

help.any.holder: { en: "The agent's name, or a workflow's id", zh: "智能体的名字，或工作流的编号" }
help.any.approval: { en: "The request's id", zh: "请求的编号" }
help.approvals.about: { en: "List what agents wait for you to approve", zh: "列出智能体等你批准的请求" }
help.approvals.show.about: { en: "Show a request, or what came of it", zh: "查看一项请求或它的结果" }
help.approvals.approve.about: { en: "Do what was asked for, unless it has changed since", zh: "批准并执行；情况已有变化则不执行" }
help.approvals.dismiss.about: { en: "Turn a request down", zh: "拒绝一项请求" }
help.agent.show.about: { en: "Show what each agent may do, or one agent with what it has done", zh: "查看各智能体的权限，或某个智能体及它做过的事" }
help.agent.grant.about: { en: "Let an agent do something without asking you", zh: "允许智能体不经询问就做某类事" }
help.agent.grant.grants: { en: "What it may do", zh: "允许它做的事" }
help.agent.grant.remove: { en: "Make it ask again", zh: "收回授权，改为先问你" }
help.agent.narrow.about: { en: "Narrow an agent to reading, or to some people, groups and tags", zh: "把智能体限制为只读，或只能接触指定的人、群和标签" }
help.agent.narrow.read_only: { en: "It changes and sends nothing", zh: "不能发送或修改" }
help.agent.narrow.read_write: { en: "End that", zh: "取消只读" }
help.agent.narrow.only: { en: "People, groups, and tags as tag:NAME", zh: "人、群，以及写成 tag:名字 的标签" }
help.agent.narrow.everyone: { en: "End that", zh: "取消范围限制" }
help.agent.revoke.about: { en: "Shut an agent out, end its tokens and dismiss its requests", zh: "撤销智能体：拒绝它的一切操作，吊销令牌并驳回请求" }
help.agent.reset.about: { en: "Give an agent the default rights again", zh: "恢复智能体的默认权限" }
