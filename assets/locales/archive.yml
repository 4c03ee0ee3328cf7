archive.format_telegram: { en: "Telegram", zh: "Telegram" }
archive.format_whatsapp: { en: "WhatsApp", zh: "WhatsApp" }
archive.format_wechat: { en: "WeChat", zh: "微信" }
archive.format_profanity: { en: "Profanity", zh: "Profanity" }
archive.format_jsonl: { en: "JSON Lines", zh: "JSON Lines" }

archive.unknown: { en: "it is not a chat export of a known kind. These are known: Telegram Desktop JSON, WhatsApp text, WeChat CSV or text, Profanity logs, and JSON Lines with \"time\", \"from\" and \"text\".", zh: "认不出这是哪种聊天记录。支持的格式：Telegram Desktop 的 JSON、WhatsApp 文本、微信 CSV 或文本、Profanity 日志，以及含 \"time\"、\"from\"、\"text\" 的 JSON Lines。" }
archive.too_large: { en: "it is larger than %{most} MB. Export one chat or one year at a time.", zh: "文件超过 %{most} MB。请按聊天或按年份分批导出。" }
archive.packed: { en: "it is a ZIP file or an Excel workbook. Unpack it and import the text inside, or save the sheet as CSV.", zh: "这是压缩包或 Excel 工作簿。请解压后导入其中的文本，或把表格另存为 CSV。" }
archive.binary: { en: "it is not a text file. If it is a chat export in UTF-16, add --encoding utf-16le.", zh: "这不是文本文件。如果它是 UTF-16 编码的聊天记录，请加上 --encoding utf-16le。" }
archive.empty: { en: "it is empty. Export the chat again.", zh: "文件是空的。请重新导出聊天记录。" }
archive.no_messages: { en: "it reads as %{format}, but has no message with text in it.", zh: "已识别格式（%{format}），但其中没有文字消息。" }
archive.all_faulty: { en: "it reads as %{format}, but no message can be used. Line %{line}: %{why}.", zh: "已识别格式（%{format}），但没有可用的消息。第 %{line} 行：%{why}。" }

archive.mended: { en: "Broken characters, the first on line %{line}, were replaced with �.", zh: "损坏的字符已替换为 �，第一处在第 %{line} 行。" }
archive.order_unsure: { en: "The file does not show whether the day or the month comes first. A date that could be %{other} was read as %{read}. A longer export would settle it.", zh: "从文件看不出日和月哪个在前：可能是 %{other} 的日期已按 %{read} 读取。导出更长时间的记录即可确定。" }
archive.more_faults: { en: "%{all} lines were skipped in all. Only the first %{most} are counted here.", zh: "共跳过 %{all} 行，这里只统计前 %{most} 行。" }

archive.skipped_not_json: { en: "it is not a valid JSON object", zh: "不是有效的 JSON 对象" }
archive.skipped_no_text: { en: "it has no text field", zh: "缺少正文（text）" }
archive.skipped_bad_time: { en: "its date or time cannot be read. Write it like 2024-01-05 14:30", zh: "无法识别日期或时间。请写成 2024-01-05 14:30 这样" }
archive.skipped_too_long: { en: "the message is longer than 1 MB", zh: "消息超过 1 MB" }
archive.skipped_extra_cells: { en: "it has more cells than there are headings. Put quotes around its text", zh: "单元格比表头多。请给正文加上引号" }
archive.skipped_open_quote: { en: "a quotation mark is never closed, so the rest of the file was not read. Close it and import again", zh: "引号没有闭合，之后的内容未能读取。请补上后重新导入" }
archive.skipped_cut_off: { en: "the file is cut off or damaged here, so the rest was not read. Export it again", zh: "文件在此处中断或损坏，之后的内容未能读取。请重新导出" }
archive.skipped_stray: { en: "it belongs to no message", zh: "不属于任何一条消息" }
