messages.is_a_group: {en: "%{name} is a group, and this works only with one person. `ocean-chat group show` lists its members.", zh: "%{name} 是一个群，而这只能对一个人使用。`ocean-chat group show` 会列出群成员。"}
messages.not_the_agents: {en: "%{agent} may edit or delete only the messages that it has sent itself. Any other needs the user, or a token with the admin scope.", zh: "%{agent} 只能编辑或删除它自己发出的消息。其他消息需要由用户本人操作，或使用带 admin 权限的令牌。"}
messages.receipts_of_ours: {en: "Receipts go to a message's author, so only your own messages have any.", zh: "回执只发给消息的作者，所以只有你自己的消息才有回执。"}

messages.edited: {en: "Edited %{id}", zh: "已编辑 %{id}"}
messages.deleted: {en: "Deleted %{id} for everyone", zh: "已为所有人删除 %{id}"}
messages.deleted_for_me: {en: "Deleted %{id} for you alone", zh: "已只为你自己删除 %{id}"}
messages.reacted: {en: "Reacted to %{id}", zh: "已回应 %{id}"}
messages.unreacted: {en: "Took back your reaction to %{id}", zh: "已撤回对 %{id} 的回应"}
messages.forwarded: {en: "Forwarded to %{name}", zh: "已转发给 %{name}"}
messages.renamed: {en: "Your name is now %{name}. People told: %{count}", zh: "你的名字已改为 %{name}。已通知 %{count} 人"}

messages.progress.held: {en: "waits for their key", zh: "等待对方的密钥"}
messages.progress.sent: {en: "sent", zh: "已发出"}
messages.progress.delivered: {en: "delivered", zh: "已送达"}
messages.progress.read: {en: "read", zh: "已读"}
messages.no_recipients: {en: "Nobody else was in the group.", zh: "当时群里没有其他人。"}

messages.in_group: {en: "%{author} in “%{group}”", zh: "%{author} 在「%{group}」"}
messages.mark.edited: {en: "edited", zh: "已编辑"}
messages.mark.forwarded: {en: "forwarded", zh: "转发"}
messages.mark.deleted: {en: "deleted", zh: "已删除"}
messages.mark.mention: {en: "mentions you", zh: "提到了你"}
messages.answers_missing: {en: "a message that is not here", zh: "一条不在本机的消息"}
messages.file: {en: "file: %{name} · %{status}", zh: "文件：%{name} · %{status}"}

messages.exported: {en: "Wrote %{count} messages to %{path}", zh: "已把 %{count} 条消息写入 %{path}"}
messages.exported_one: {en: "Wrote 1 message to %{path}", zh: "已把 1 条消息写入 %{path}"}
messages.export_format: {en: "%{path} does not say which format you want. End the name in .md for Markdown, or .jsonl for JSON Lines.", zh: "从 %{path} 看不出要用哪种格式。Markdown 请用 .md 结尾，JSON Lines 请用 .jsonl 结尾。"}
messages.export_is_there: {en: "%{path} already exists.", zh: "%{path} 已存在。"}

messages.workflow_skips_groups: {en: "the event is from a group, and no `reply` of this workflow has `in_group`", zh: "事件来自群，而这个工作流的 `reply` 都没有设置 `in_group`"}
messages.run_forgot: {en: "the details have gone with a message that was edited or deleted", zh: "相关消息已被编辑或删除，详情已随之清除"}
