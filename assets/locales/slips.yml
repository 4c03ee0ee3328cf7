# What is wrong with a line of YAML, JSON or TOML, and what to do about it.
slip.at: { en: "line %{line} column %{column}: %{cause}", zh: "第 %{line} 行第 %{column} 列：%{cause}" }
slip.empty: { en: "there is nothing in it; save or export it again", zh: "内容是空的，请重新保存或导出" }
slip.tab: { en: "the line is indented with a tab; replace the tab with spaces", zh: "这一行用制表符（Tab）缩进，请改用空格" }
slip.indentation: { en: "the indentation does not fit the lines above; start entries of one level in the same column", zh: "缩进与上面的行不一致，同一层的各项请从同一列开始" }
slip.odd_space: { en: "this is a no-break, full-width or invisible space; type an ordinary one", zh: "这是不换行空格、全角空格或不可见字符，请改用普通空格" }
slip.curly_quote: { en: "this is a curly quote; type a straight one (\")", zh: "这是中文引号或弯引号，请改用英文直引号（\"）" }
slip.full_width: { en: "this is full-width punctuation; type the English sign, as in : , = [ ]", zh: "这是全角标点，请改用英文标点，如 : , = [ ]" }
slip.control: { en: "this is a control character; delete it, or write a tab as \\t", zh: "这是控制字符，请删除；制表符请写成 \\t" }
slip.fence: { en: "``` belongs to Markdown; delete the lines that have it", zh: "``` 是 Markdown 的标记，请删除带有它的行" }
slip.open_quote: { en: "a quote is opened and not closed; close it on the same line", zh: "引号没有闭合，请在同一行补上" }
slip.inner_quote: { en: "the quotes end before the text does; put quotes around all of it, and write \\\" for one inside", zh: "引号在文字结束前就闭合了；请用引号括住整段文字，其中的引号写成 \\\"" }
slip.open_bracket: { en: "a bracket is opened and never closed; close it, or check that the file is whole", zh: "括号没有闭合，请补上，或检查文件是否完整" }
slip.wrong_bracket: { en: "this bracket does not match the one that is open; close [ with ] and { with }", zh: "这个括号与前面的不配对：[ 应配 ]，{ 应配 }" }
slip.backslash: { en: "a backslash in double quotes starts an escape; write \\\\ for each, or use / in a path", zh: "双引号里的反斜杠表示转义；请写成 \\\\，路径也可以改用 /" }
slip.no_value: { en: "the value is missing; write one, or delete the entry", zh: "缺少值，请补上或删除这一项" }
slip.no_comma: { en: "a comma is missing between two entries; add it", zh: "两项之间缺少逗号，请补上" }
slip.no_quotes: { en: "text needs double quotes; put \" before and after it", zh: "文字需要加双引号，请在前后各加一个 \"" }
slip.last_comma: { en: "no comma may follow the last entry; delete it", zh: "最后一项后面不能有逗号，请删除" }
slip.single_quote: { en: "JSON has no single quotes; use double ones (\")", zh: "JSON 不能用单引号，请改用双引号（\"）" }
slip.after_the_end: { en: "something follows the closing bracket; delete it, or check the brackets above", zh: "结束的括号后面还有内容，请删除，或检查前面的括号" }
slip.json_comment: { en: "JSON has no comments; delete this one", zh: "JSON 不能有注释，请删除" }
slip.json_colon: { en: "a colon is missing after the name; write \"name\": value", zh: "名称后面缺少冒号，请写成 \"名称\": 值" }
slip.json_word: { en: "the only words without quotes are true, false and null, in lower case; use one of them or a number", zh: "不加引号的词只能是小写的 true、false 和 null，请改用其中之一或数字" }
slip.toml_comment: { en: "only # starts a comment, and no sign ends a line; use # or delete the rest", zh: "注释只能以 # 开头，行尾也不需要符号；请改用 # 或删除多余的部分" }
slip.toml_colon: { en: "a setting takes an equals sign, not a colon; write name = value", zh: "设置要用等号而不是冒号，请写成 名称 = 值" }
slip.toml_truth: { en: "write true or false, in lower case", zh: "请写小写的 true 或 false" }
slip.toml_heading: { en: "%{cause}. The settings under this heading are left out with it", zh: "%{cause}。这个表名下面的各项设置也不会生效" }
slip.dash: { en: "an item of a list needs a space after its dash; add one", zh: "列表项的 - 后面需要一个空格，请补上" }
slip.colon_space: { en: "a space is missing after the colon; write name: value", zh: "冒号后面缺少空格，请写成 名称: 值" }
slip.second_colon: { en: "the value has a colon of its own; put it in quotes, or start a new line", zh: "值里面还有冒号，请给值加上引号，或另起一行" }
slip.yaml_colon: { en: "a colon is missing after the name; write name: value", zh: "名称后面缺少冒号，请写成 名称: 值" }
slip.yaml_sign: { en: "a value that starts with {{, *, @, % or a bracket needs quotes; put \" before and after it", zh: "以 {{、*、@、% 或括号开头的值需要加引号，请在前后各加一个 \"" }
slip.yaml_other: { en: "this cannot be read; check the colons, commas and indentation, and put text in quotes", zh: "无法读取这里的内容；请检查冒号、逗号和缩进，并给文字加上引号" }
