action.settings: { en: "Settings file", zh: "设置文件" }
settings.title: { en: "Settings", zh: "设置" }
settings.about:
  en: "Create or edit this file to choose the language, theme, colours and keys, then start Ocean Chat again. For example: theme = \"dark\""
  zh: "新建或编辑这个文件，即可设置语言、配色和按键，重新启动后生效。例如：theme = \"dark\""
settings.copy: { en: "Copy the path", zh: "复制路径" }
settings.several: { en: "config.toml has %{count} mistakes. To see them: %{key}, then “%{action}”.", zh: "config.toml 中有 %{count} 处错误。按 %{key} 并选择「%{action}」查看。" }
settings.mistake: { en: "%{path}:%{line}: %{cause}. It is ignored.", zh: "%{path}:%{line}：%{cause}。已忽略此项。" }
settings.not_toml: { en: "write [table], name = \"text\" with plain quotes, or name = true or false", zh: "请写成 [表名]、名称 = \"文字\"，或 名称 = true / false，并使用英文标点" }
settings.repeated: { en: "%{name} is already set above", zh: "%{name} 已在上面设置过" }
settings.unknown: { en: "%{name} is not a setting; there are %{known}", zh: "没有 %{name} 这项设置；可用的有 %{known}" }
settings.one_of: { en: "%{name} must be one of %{known}", zh: "%{name} 只能是 %{known} 之一" }
settings.needs_word: { en: "%{name} needs a word in quotes", zh: "%{name} 的值应是带引号的文字" }
settings.bad_value: { en: "%{name} cannot have this value (%{cause})", zh: "%{name} 不能取这个值（%{cause}）" }
settings.unknown_role: { en: "%{name} is not a colour role; there are %{known}", zh: "没有 %{name} 这项配色；可用的有 %{known}" }
settings.bad_style: { en: "%{name} needs a style such as \"bold cyan\" or \"#d8e0ea on #111a24\"", zh: "%{name} 的样式应形如 \"bold cyan\" 或 \"#d8e0ea on #111a24\"" }
settings.keys_shape: { en: "under [keys.PLACE], write action = \"ctrl-k\", a list of keys, or [] for none", zh: "请在 [keys.位置] 下写 操作 = \"ctrl-k\" 或按键列表；[] 表示不绑定" }
settings.unknown_place: { en: "%{name} is not a place for keys; there are %{known}", zh: "没有 %{name} 这个按键位置；可用的有 %{known}" }
settings.unknown_action: { en: "%{name} is not an action; the nearest is %{nearest}", zh: "没有 %{name} 这个操作；最接近的是 %{nearest}" }
settings.key_types: { en: "“%{key}” is needed for typing here; add ctrl- or alt-", zh: "「%{key}」在这里要用来输入文字；请加上 ctrl- 或 alt-" }
settings.last_quit: { en: "this would leave no key to quit with; give quit another under [keys.everywhere]", zh: "这样就没有退出键了；请在 [keys.everywhere] 中为 quit 另设一个按键" }

# The English of the first seven is clap's own, and is searched for in what it prints.
clap.usage: { en: "Usage:", zh: "用法：" }
clap.commands: { en: "Commands:", zh: "命令：" }
clap.arguments: { en: "Arguments:", zh: "参数：" }
clap.options: { en: "Options:", zh: "选项：" }
clap.help_command: { en: "Print this message or the help of the given subcommand(s)", zh: "显示本帮助，或某个命令的帮助" }
clap.help: { en: "Print help", zh: "显示帮助" }
clap.version: { en: "Print version", zh: "显示版本" }
clap.default: { en: " [default: %{values}]", zh: "［默认：%{values}］" }
clap.choices: { en: " [possible values: %{values}]", zh: "［可选：%{values}］" }
clap.error: { en: "error: %{text}", zh: "错误：%{text}" }
clap.more: { en: "For more information, try '--help'.", zh: "详情请用 --help 查看。" }
clap.unknown_command: { en: "unrecognized subcommand '%{name}'", zh: "没有「%{name}」这个命令" }
clap.needs_command: { en: "'%{name}' requires a subcommand but one was not provided", zh: "%{name} 后面需要一个命令" }
clap.unknown_argument: { en: "unexpected argument '%{name}' found", zh: "无法识别参数「%{name}」" }
clap.missing: { en: "the following required arguments were not provided: %{names}", zh: "缺少以下参数：%{names}" }
clap.needs_value: { en: "a value is required for '%{name}' but none was supplied", zh: "%{name} 需要一个值" }
clap.bad_value: { en: "invalid value '%{value}' for '%{name}'", zh: "「%{value}」不能用于 %{name}" }
clap.refused_value: { en: "invalid value '%{value}' for '%{name}': %{cause}", zh: "「%{value}」不能用于 %{name}：%{cause}" }
clap.extra_value: { en: "unexpected value '%{value}' for '%{name}' found; no more were expected", zh: "%{name} 不接受多余的值「%{value}」" }
clap.repeated: { en: "the argument '%{name}' cannot be used multiple times", zh: "%{name} 只能用一次" }
clap.conflict: { en: "the argument '%{name}' cannot be used with '%{other}'", zh: "%{name} 不能与 %{other} 同时使用" }
clap.not_utf8: { en: "invalid UTF-8 was detected in one or more arguments", zh: "参数中含有无效的 UTF-8 文本" }
clap.wrong: { en: "the arguments are not right", zh: "参数有误" }
clap.similar: { en: "tip: did you mean %{names}?", zh: "提示：是不是想写 %{names}？" }
clap.as_value: { en: "tip: to pass '%{word}' as a value, use '-- %{word}'", zh: "提示：要把「%{word}」当作值，请写成 -- %{word}" }
settings.privacy:
  en: "send_typing = false and send_read_receipts = false stop telling contacts that you type, and what you have read."
  zh: "写上 send_typing = false 和 send_read_receipts = false，就不再告诉联系人你正在输入、已读了什么。"
