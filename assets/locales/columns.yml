columns.title: { en: "Which column is which?", zh: "每一列是什么？" }
columns.button: { en: "Columns…", zh: "调整各列…" }
columns.column: { en: "Column", zh: "列" }
columns.values: { en: "First values", zh: "内容示例" }
columns.field: { en: "Goes to", zh: "导入为" }
columns.ignored: { en: "Leave out", zh: "不导入" }
columns.first_row: { en: "The first row holds", zh: "第一行是" }
columns.headings: { en: "Headings", zh: "表头" }
columns.data: { en: "Values", zh: "数据" }
columns.place: { en: "%{number} of %{total}", zh: "%{number}/%{total}" }
columns.empty: { en: "%{count} empty columns hidden", zh: "已隐藏 %{count} 个空列" }
columns.empty_one: { en: "%{count} empty column hidden", zh: "已隐藏 %{count} 个空列" }
columns.continue: { en: "Continue", zh: "继续" }
columns.change: { en: "change", zh: "更改" }
columns.no_equals: { en: "write a heading or a column's number, then = and the field", zh: "请先写表头或列号，再写 = 和字段" }
columns.no_such_field: { en: "%{field} is not a field. Choose from: %{fields}", zh: "没有 %{field} 这个字段。可选：%{fields}" }
columns.no_such_column: { en: "it has no column %{column}. Its columns are:", zh: "其中没有 %{column} 这一列。现有的列：" }
