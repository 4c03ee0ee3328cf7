recall.nothing: { en: "Nothing found. Searched:", zh: "没有找到。已搜索：" }
recall.only_weak: { en: "No close match, only weak ones. Searched:", zh: "没有贴切的结果，只有弱匹配。已搜索：" }
recall.weak: { en: "weak match", zh: "弱匹配" }
recall.no_sources: { en: "it is held to some conversations, and notes and other channels are not among them", zh: "它只能访问部分对话，笔记和其他渠道不在其中" }
recall.unknown_passage: { en: "No note or archive has a passage %{id}. Its note may have changed: search again, and take a hit's id.", zh: "笔记和导入的记录中没有 %{id}。笔记可能已经改动，请重新搜索并使用结果的编号。" }
recall.empty: { en: "There is nothing to look for. Give a word or a sentence, as in: ocean-chat recall budget", zh: "没有要查找的内容。请给出一个词或一句话，例如：ocean-chat recall 预算" }
recall.backwards: { en: "--from must be earlier than --to.", zh: "--from 必须早于 --to。" }
recall.only_the_sender: { en: "someone's message started this run, so it searches only the conversation with them. To search more, add `reads: everything` to the step", zh: "这次运行由某人的消息触发，因此只能搜索与此人的对话。要扩大范围，请给这个步骤加上 `reads: everything`" }
recall.around_or_before: { en: "`around` and `before` each choose the page. Give one of them.", zh: "`around` 和 `before` 都用来选页，只能给出其中一个。" }
recall.indexing: { en: "Indexing %{count} messages for search. This is done once.", zh: "正在为 %{count} 条消息建立搜索索引，只需进行一次。" }
recall.place.person: { en: "messages with %{name}", zh: "与 %{name} 的消息" }
recall.place.thread: { en: "the thread “%{subject}”", zh: "话题「%{subject}」" }
recall.place.others: { en: "other conversations, threads and meetings", zh: "其他对话、话题和约见" }
recall.place.all: { en: "all conversations, threads and meetings", zh: "所有对话、话题和约见" }
recall.place.folder: { en: "notes in %{name}", zh: "「%{name}」中的笔记" }
recall.place.archive: { en: "the %{name} archive", zh: "%{name} 的聊天记录" }

append.added: { en: "Appended %{count} messages to %{name}", zh: "已向 %{name} 追加 %{count} 条消息" }
append.added_one: { en: "Appended %{count} message to %{name}", zh: "已向 %{name} 追加 %{count} 条消息" }
append.origin: { en: "appended as they happened", zh: "随时追加" }
append.empty: { en: "There is nothing to append. Give JSON such as {\"from\": \"Ann\", \"text\": \"Hello\"}, on standard input or in a file.", zh: "没有要追加的内容。请通过标准输入或文件给出 JSON，例如 {\"from\": \"Ann\", \"text\": \"你好\"}。" }
append.not_json: { en: "Nothing was appended, because this is not JSON: %{cause}. For another program's export, use `ocean-chat recall import`.", zh: "这不是 JSON，因此没有追加任何内容：%{cause}。其他程序导出的记录请用 `ocean-chat recall import` 导入。" }
append.bad_message: { en: "Nothing was appended, because of message %{number}: %{reason}. A message is an object with a `text` of up to 1 MB, and may have `from`, an `id` of up to 200 characters, and a `time` in ISO 8601 or Unix time.", zh: "第 %{number} 条消息有误，因此没有追加任何内容：%{reason}。消息应是带 `text`（最多 1 MB）的对象，还可以有 `from`、`id`（最多 200 个字符）和 `time`（ISO 8601 或 Unix 时间）。" }
append.several_sessions: { en: "Nothing was appended, because the input has several sessions. Append each by itself.", zh: "输入中有多个会话，因此没有追加任何内容。请分别追加。" }
append.too_much: { en: "One append takes at most %{most} messages and %{megabytes} MB. Send them in parts, or use `ocean-chat recall import`.", zh: "一次最多追加 %{most} 条消息、%{megabytes} MB。请分批发送，或改用 `ocean-chat recall import`。" }
append.too_many_channels: { en: "There are %{most} sources already. Append to one of their channels, with a `chat` for each conversation.", zh: "已经有 %{most} 个来源。请追加到已有的渠道，并用 `chat` 区分对话。" }

help.recall.append.about: { en: "Make messages of another channel searchable as they happen", zh: "随时追加其他渠道的消息，使其可以搜索" }
help.recall.append.file: { en: "JSON messages, or a result of chat.history. Standard input unless given", zh: "JSON 消息或 chat.history 的结果；未给出时从标准输入读取" }
help.recall.append.channel: { en: "Your name for where they come from", zh: "你给消息来源起的名字" }
help.recall.append.chat: { en: "The conversation of the messages that name none", zh: "未注明对话的消息所属的对话" }
help.recall.about: { en: "Find what was said in conversations, notes and archives", zh: "在对话、笔记和导入的聊天记录中查找" }
help.recall.query: { en: "Words or a whole sentence, or - for standard input", zh: "几个词或一整句话；- 表示从标准输入读取" }
help.recall.with: { en: "Put the messages with this person first", zh: "把与此人的消息排在最前" }
help.recall.only: { en: "Search only the messages with that person", zh: "只搜索与此人的消息" }
help.recall.thread: { en: "Search only this thread", zh: "只搜索这个话题" }
help.recall.from: { en: "The first day or time, such as 2026-03-01", zh: "起始日期或时间，例如 2026-03-01" }
help.recall.to: { en: "The last day, or the time at which to stop", zh: "截止日期（含当天）或时间" }
help.recall.limit: { en: "The most hits in each tier", zh: "每一层最多显示的条数" }
