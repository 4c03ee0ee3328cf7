group.unknown: {en: "You have no group called %{name}. `ocean-chat group list` shows them.", zh: "你没有名为 %{name} 的群。`ocean-chat group list` 会列出所有群。"}
group.ambiguous: {en: "%{count} groups are called %{name}. Give the id of the one you mean:", zh: "有 %{count} 个群叫 %{name}。请给出你所指的那个群的编号："}
group.size: {en: "%{count} members", zh: "%{count} 名成员"}
group.size_one: {en: "1 member", zh: "1 名成员"}
group.not_in_it: {en: "You are no longer in %{name}. An admin can add you again.", zh: "你已不在 %{name} 中。管理员可以重新添加你。"}
group.waits_in_requests: {en: "%{name} is a stranger's group, and nothing automatic is sent to it until you accept it.", zh: "%{name} 是陌生人的群，在你接受之前不会向它自动发送任何内容。"}
