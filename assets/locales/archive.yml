archive.format_telegram: { en: "Telegram", zh: "Telegram" }
archive.format_whatsapp: { en: "WhatsApp", zh: "WhatsApp" }
archive.format_wechat: { en: "WeChat", zh: "微信" }
archive.format_qq: { en: "QQ", zh: "QQ" }
archive.format_table: { en: "a table", zh: "表格" }
archive.format_profanity: { en: "Profanity", zh: "Profanity" }
archive.format_jsonl: { en: "JSON", zh: "JSON" }

archive.unknown: { en: "it is not a chat export of a known kind. These are known: Telegram Desktop JSON, WhatsApp text, WeChat and QQ text, CSV, Profanity logs, and JSON objects with \"time\", \"from\" and \"text\". If it is one of them, name it with --format.", zh: "认不出这是哪种聊天记录。支持的格式：Telegram Desktop 的 JSON、WhatsApp 文本、微信和 QQ 文本、CSV、Profanity 日志，以及含 \"time\"、\"from\"、\"text\" 的 JSON 对象。如果它是其中之一，请用 --format 指明。" }
archive.too_large: { en: "it is larger than %{most} MB. Export one chat or one year at a time.", zh: "文件超过 %{most} MB。请按聊天或按年份分批导出。" }
archive.packed: { en: "it is a ZIP file or an Excel workbook. Unpack it and import the text inside, or save the sheet as CSV.", zh: "这是压缩包或 Excel 工作簿。请解压后导入其中的文本，或把表格另存为 CSV。" }
archive.binary: { en: "it is not a text file. If it is a chat export in UTF-16, add --encoding utf-16le.", zh: "这不是文本文件。如果它是 UTF-16 编码的聊天记录，请加上 --encoding utf-16le。" }
archive.empty: { en: "it is empty. Export the chat again.", zh: "文件是空的。请重新导出聊天记录。" }
archive.no_messages: { en: "it reads as %{format}, but has no message with text in it.", zh: "已识别格式（%{format}），但其中没有文字消息。" }
archive.all_faulty: { en: "it reads as %{format}, but no message can be used. Line %{line}: %{why}.", zh: "已识别格式（%{format}），但没有可用的消息。第 %{line} 行：%{why}。" }

archive.mended: { en: "Broken characters, the first on line %{line}, were replaced with �.", zh: "损坏的字符已替换为 �，第一处在第 %{line} 行。" }
archive.order_unsure: { en: "The file does not show whether the day or the month comes first. A date that could be %{other} was read as %{read}. If that is wrong, import it again with --date-order %{order}, which corrects the dates.", zh: "从文件看不出日和月哪个在前：可能是 %{other} 的日期已按 %{read} 读取。如果不对，请加上 --date-order %{order} 重新导入，日期会随之更正。" }
archive.order_as_before: { en: "The dates were read in the order %{order}, as this channel's were before. If that is wrong, import it again with --date-order %{other}, which corrects the dates.", zh: "日期沿用此渠道之前的顺序（%{order}）读取。如果不对，请加上 --date-order %{other} 重新导入，日期会随之更正。" }
archive.taken_as_headings: { en: "Line %{line} was read as headings. If it is a message, import it again with --first-row values.", zh: "第 %{line} 行被当作表头。如果它是消息，请加上 --first-row values 重新导入。" }
archive.more_faults: { en: "%{all} lines were skipped in all. Only the first %{most} are counted here.", zh: "共跳过 %{all} 行，这里只统计前 %{most} 行。" }

archive.skipped_not_json: { en: "it is not a valid JSON object", zh: "不是有效的 JSON 对象" }
archive.skipped_no_text: { en: "it has no text field", zh: "缺少正文（text）" }
archive.skipped_bad_time: { en: "its date or time cannot be read. Write it like 2024-01-05 14:30", zh: "无法识别日期或时间。请写成 2024-01-05 14:30 这样" }
archive.skipped_too_long: { en: "the message is longer than 1 MB", zh: "消息超过 1 MB" }
archive.skipped_extra_cells: { en: "it has more cells than there are headings. Put quotes around its text", zh: "单元格比表头多。请给正文加上引号" }
archive.skipped_open_quote: { en: "a quotation mark is never closed. Close it and import again", zh: "引号没有闭合。请补上后重新导入" }
archive.skipped_cut_off: { en: "the file is cut off or damaged here, so the rest was not read. Export it again", zh: "文件在此处中断或损坏，之后的内容未能读取。请重新导出" }
archive.skipped_stray: { en: "it belongs to no message", zh: "不属于任何一条消息" }
archive.skipped_unknown_kind: { en: "it is a kind of message that cannot be read yet", zh: "暂时无法读取这种消息" }
archive.skipped_bad_flag: { en: "it does not say whether you sent it. Write 1 or 0, or leave that column out with --column HEADING=ignore", zh: "看不出是不是你发的。请写成 1 或 0，或用 --column 表头=ignore 略过该列" }

archive.not_that_format: { en: "it has no message in the form of %{format}. Name another --format, or save the messages as CSV with the columns time, from and text.", zh: "其中没有%{format}格式的消息。请换一种 --format，或把消息存为带有“时间、发送人、内容”三列的 CSV。" }
archive.web_page: { en: "it is a web page. Export the chat again as JSON, text or CSV.", zh: "这是网页。请把聊天记录重新导出为 JSON、文本或 CSV。" }
archive.unknown_headings: { en: "it is a table, but its headings do not show which column is which. Say so, as in --column 1=time --column 2=speaker --column 3=text. Its columns are:\n%{columns}", zh: "这是表格，但从表头认不出各列是什么。请指明各列，例如 --column 1=time --column 2=speaker --column 3=text。现有的列：\n%{columns}" }
archive.no_text_field: { en: "no field is known to hold the messages. Name it with --column NAME=text. Its fields are: %{fields}", zh: "认不出哪个字段是消息。请用 --column 字段名=text 指明。现有的字段：%{fields}" }
archive.format_unsure: { en: "It was read as %{read}, but many lines, from line %{line}, look like %{other} and became part of other messages. Put them in a file of their own, or choose with --format %{code}.", zh: "已按%{read}格式读取，但从第 %{line} 行起有多行像是%{other}格式，已并入其他消息。请把它们另存为一个文件，或用 --format %{code} 指明。" }
archive.other_layout: { en: "%{count} lines, from line %{line}, are in WhatsApp's other layout, as pasted messages are. Each was read as a message of its own.", zh: "从第 %{line} 行起有 %{count} 行是 WhatsApp 的另一种格式，可能是粘贴的消息，已各自作为一条消息读取。" }
archive.other_layout_one: { en: "Line %{line} is in WhatsApp's other layout, as a pasted message is. It was read as a message of its own.", zh: "第 %{line} 行是 WhatsApp 的另一种格式，可能是粘贴的消息，已单独作为一条消息读取。" }
archive.joined: { en: "%{count} lines, from line %{line}, have a time, but name no known speaker and do not fit in with the messages. Each was read as part of the message before. One that starts a message needs an empty line above it, and its place in time.", zh: "从第 %{line} 行起有 %{count} 行带有时间，但不是已知的发言人，也与前后消息不合，已并入前一条消息。如果它是新消息的开头，请按时间排好，并在上方加一个空行。" }
archive.joined_one: { en: "Line %{line} has a time, but names no known speaker and does not fit in with the messages. It was read as part of the message before. If it starts a message, it needs an empty line above it, and its place in time.", zh: "第 %{line} 行带有时间，但不是已知的发言人，也与前后消息不合，已并入前一条消息。如果它是新消息的开头，请按时间排好，并在上方加一个空行。" }
archive.speaks_once: { en: "Names that occur only once were read as speakers (%{all} in all; lines %{lines}). If one is a heading inside a message, remove the empty line above it.", zh: "只出现一次的名字已当作发言人（共 %{all} 个，见第 %{lines} 行）。如果它是消息里的小标题，请删去它上方的空行。" }
archive.other_list: { en: "The list “%{name}” on line %{line} was not read. Only lists called “messages” are, so rename it to import it.", zh: "第 %{line} 行的列表“%{name}”未读取。只有名为 messages 的列表会被读取，如需导入请给它改名。" }
archive.undated: { en: "The date or time on line %{line} cannot be read, so that message was kept without one", zh: "第 %{line} 行的日期或时间无法识别，该消息已保留，但不带时间" }
archive.more_undated: { en: "%{all} messages were kept without a time in all. Only the first %{most} are counted here.", zh: "共有 %{all} 条消息不带时间，这里只统计前 %{most} 条。" }
archive.unused_columns: { en: "Not used: %{columns}. To use one, add --column NAME=FIELD", zh: "未使用：%{columns}。如需使用，请加上 --column 名称=字段" }

archive.corrected: { en: "%{count} corrected", zh: "更正 %{count} 条" }
archive.left_out: { en: "%{count} left out", zh: "略去 %{count} 条" }
archive.left_notices: { en: "Left out %{count} notices from the program, the first on line %{line}", zh: "略去 %{count} 条系统通知，第一条在第 %{line} 行" }
archive.left_notices_one: { en: "Left out %{count} notice from the program, on line %{line}", zh: "略去第 %{line} 行的 %{count} 条系统通知" }
archive.left_no_words: { en: "Left out %{count} messages without words, such as pictures, the first on line %{line}", zh: "略去 %{count} 条没有文字的消息（如图片），第一条在第 %{line} 行" }
archive.left_no_words_one: { en: "Left out %{count} message without words, such as a picture, on line %{line}", zh: "略去第 %{line} 行的 %{count} 条没有文字的消息（如图片）" }
archive.left_titles: { en: "Left out %{count} lines above the messages, from line %{line}", zh: "略去消息之前的 %{count} 行，从第 %{line} 行起" }
archive.left_titles_one: { en: "Left out %{count} line above the messages: line %{line}", zh: "略去消息之前的 %{count} 行：第 %{line} 行" }

archive.field_text: { en: "Text", zh: "内容" }
archive.field_time: { en: "Time", zh: "时间" }
archive.field_date: { en: "Date", zh: "日期" }
archive.field_speaker: { en: "Speaker", zh: "发送人" }
archive.field_chat: { en: "Chat", zh: "会话" }
archive.field_mine: { en: "Sent by me", zh: "是否我发送" }

help.recall.import.format: { en: "Read the files as this format, where their content leaves doubt", zh: "内容难以判断时，按这种格式读取" }
help.recall.import.date_order: { en: "The order of day, month and year in a date such as 05/01/24", zh: "05/01/24 这类日期中日（d）、月（m）、年（y）的顺序" }
help.recall.import.column: { en: "What a table's column or a JSON field holds: text, time, date, speaker, chat, mine or ignore. A column's number does for its heading. May be repeated", zh: "表格的某一列或 JSON 的某个字段是什么：text、time、date、speaker、chat、mine 或 ignore。表头也可写成列号。可多次使用" }
help.recall.import.first_row: { en: "Whether a table's first row holds headings or values. Without this it is detected", zh: "表格第一行是表头（headings）还是数据（values）。不指定时自动识别" }

archive.choose_text: { en: "Choose the column that holds the text.", zh: "请选出消息内容所在的列。" }
archive.see_report: { en: "%{count} warnings, which “List or remove sources” has in full. The first:", zh: "有 %{count} 条提醒，可在“查看或移除来源”中查看全部。第一条：" }
archive.see_report_one: { en: "%{count} warning, which “List or remove sources” has in full:", zh: "有 %{count} 条提醒，可在“查看或移除来源”中查看全文：" }
archive.last_report: { en: "Report of the last import", zh: "上次导入的报告" }
archive.report_title: { en: "Import into %{name}", zh: "导入到 %{name}" }
archive.close_report: { en: "Close", zh: "关闭" }
archive.other_order_button: { en: "Read the dates the other way", zh: "按另一种顺序读取日期" }
