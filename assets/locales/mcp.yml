mcp.for_a_host: { en: "This speaks MCP, for an agent's host to start. `ocean-chat mcp --print-config` gives the lines for its settings. Ctrl-C stops.", zh: "此命令使用 MCP 通信，应由智能体的宿主程序启动。`ocean-chat mcp --print-config` 会给出宿主所需的配置。按 Ctrl-C 停止。" }
mcp.no_session: { en: "the host did not speak MCP, or its connection broke. Start it from the settings that `ocean-chat mcp --print-config` gives.", zh: "宿主程序没有使用 MCP，或连接已中断。请按 `ocean-chat mcp --print-config` 给出的配置启动。" }
mcp.two_names: { en: "OCEAN_CHAT_AGENT calls this agent %{agent}, and --name something else. Leave one of them out.", zh: "OCEAN_CHAT_AGENT 指定的智能体是 %{agent}，与 --name 不一致。请去掉其中一个。" }
mcp.unknown_tool: { en: "there is no tool called %{name}. `tools/list` gives them.", zh: "没有名为 %{name} 的工具。可用 `tools/list` 查看。" }
mcp.unknown_operation: { en: "there is no operation called %{name}. `list_operations` gives them.", zh: "没有名为 %{name} 的操作。可用 `list_operations` 查看。" }
mcp.bad_cursor: { en: "that is no `next_cursor` of an earlier result. Leave it out to begin again.", zh: "这不是此前结果中的 `next_cursor`。省略它即可从头开始。" }
mcp.bad_timeout: { en: "the timeout cannot be negative. 0 does not wait.", zh: "等待时间不能为负数。0 表示不等待。" }
mcp.only_for_a_counter: { en: "only `counter` takes another time or place, so nothing was answered", zh: "只有 `counter` 可以更改时间或地点，因此没有作出答复" }
mcp.protocol_json: { en: "with `protocol` the text must be JSON (%{cause})", zh: "指定 `protocol` 时，内容必须是 JSON（%{cause}）" }
mcp.protocol_stands_alone: { en: "a protocol's message answers none and is in no thread. Leave out `reply_to` and `thread`.", zh: "协议消息不能回复其他消息，也不属于任何话题。请去掉 `reply_to` 和 `thread`。" }
mcp.only_nobody: { en: "--only names nobody. Give it people, groups or tags, or leave it out.", zh: "--only 没有指定任何人。请给出联系人、群或标签，或去掉这个选项。" }
