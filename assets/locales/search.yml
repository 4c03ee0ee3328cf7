action.search: { en: "Search messages, notes and archives", zh: "搜索消息、笔记和导入的记录" }
hint.search: { en: "search", zh: "搜索" }
action.find_context: { en: "Find its context", zh: "查找这条消息的上下文" }
search.title: { en: "Search", zh: "搜索" }
search.context_title: { en: "What this message is about", zh: "这条消息的上下文" }
search.placeholder: { en: "A word, or a whole sentence", zh: "一个词，或一整句话" }
search.welcome: { en: "Searched in this order, as you type.", zh: "边输入边搜索，结果按以上顺序排列。" }
search.searching: { en: "Searching…", zh: "正在搜索…" }
search.place: { en: "%{number} of %{count}", zh: "第 %{number} 条，共 %{count} 条" }
search.indexing: { en: "History is still being indexed (%{count} to go), so more may turn up.", zh: "历史消息仍在建立索引（还剩 %{count} 条），结果可能不全。" }
search.with_person: { en: "With %{name}", zh: "与 %{name} 的对话" }
search.conversations: { en: "Conversations", zh: "所有对话" }
search.other_conversations: { en: "Other conversations", zh: "其他对话" }
search.weak: { en: "Weak matches", zh: "弱匹配" }
search.notes: { en: "Notes and archives", zh: "笔记和导入的记录" }
search.nothing: { en: "Nothing found. Searched:", zh: "没有找到。已搜索：" }
search.nothing_filtered: { en: "Nothing found with these filters. Searched:", zh: "在筛选范围内没有找到。已搜索：" }
search.unfilter: { en: "Search without the filters", zh: "去掉筛选再搜" }
search.ask: { en: "Ask %{name} for the context", zh: "问问 %{name} 指的是什么" }
search.ask_detail: { en: "writes a draft, sends nothing", zh: "只写草稿，不会发送" }
search.question: { en: "I can't find what “%{words}” refers to. Could you remind me?", zh: "“%{words}”指的是哪件事？我这边没找到，能再说一下吗？" }
search.gone: { en: "That passage has changed or been removed. Search again to find its present text.", zh: "这段内容已被修改或移除，请重新搜索。" }
search.person: { en: "With ", zh: "对象：" }
search.thread: { en: "In ", zh: "话题：" }
search.date: { en: "Date: ", zh: "日期：" }
search.anyone: { en: "Anyone", zh: "所有人" }
search.any_thread: { en: "Any thread", zh: "所有话题" }
search.any_time: { en: "Any time", zh: "不限日期" }
search.person_title: { en: "Only with this person", zh: "只搜与此人的对话" }
search.thread_title: { en: "Only in this thread", zh: "只搜这个话题" }
search.date_title: { en: "Only on these days", zh: "只搜这些日期" }
search.date_placeholder: { en: "Friday, since March, 3 Jan to 9 Feb, 2025", zh: "上周五、3月以来、1月3日到2月9日、2025" }
search.usual_days: { en: "Today|Yesterday|Last 7 days|Last 30 days|This year|Last year", zh: "今天|昨天|最近7天|最近30天|今年|去年" }
search.since: { en: "from %{day}", zh: "%{day}起" }
search.until: { en: "until %{day}", zh: "截至%{day}" }
search.hint_set: { en: "set", zh: "设置" }
search.hint_clear: { en: "clear", zh: "清除筛选" }
search.hint_hits: { en: "back to the hits", zh: "回到结果" }
search.hint_preview: { en: "preview", zh: "预览" }
search.hint_jump: { en: "go to the message", zh: "跳到消息" }
search.hint_draft: { en: "write the draft", zh: "写草稿" }
search.hint_filters: { en: "filters", zh: "筛选" }
