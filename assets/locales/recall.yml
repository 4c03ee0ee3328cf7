recall.nothing: { en: "Nothing found. Searched:", zh: "没有找到。已搜索：" }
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

help.recall.about: { en: "Find what was said in conversations, notes and archives", zh: "在对话、笔记和导入的聊天记录中查找" }
help.recall.query: { en: "Words or a whole sentence, or - for standard input", zh: "几个词或一整句话；- 表示从标准输入读取" }
help.recall.with: { en: "Put the messages with this person first", zh: "把与此人的消息排在最前" }
help.recall.only: { en: "Search only the messages with that person", zh: "只搜索与此人的消息" }
help.recall.thread: { en: "Search only this thread", zh: "只搜索这个话题" }
help.recall.from: { en: "The first day or time, such as 2026-03-01", zh: "起始日期或时间，例如 2026-03-01" }
help.recall.to: { en: "The last day, or the time at which to stop", zh: "截止日期（含当天）或时间" }
help.recall.limit: { en: "The most hits in each tier", zh: "每一层最多显示的条数" }
