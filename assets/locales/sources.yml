action.add_folder: { en: "Add a folder of notes", zh: "添加笔记文件夹" }
action.import_archive: { en: "Import a chat archive", zh: "导入聊天记录" }
action.list_sources: { en: "List or remove sources: notes and archives", zh: "查看或移除来源：笔记和聊天记录" }

help.recall.add-folder.about: { en: "Make a folder of Markdown and text searchable, and keep it current", zh: "让文件夹里的 Markdown 和文本可供搜索，并随文件更新" }
help.recall.add-folder.dir: { en: "The folder, such as an Obsidian vault. It is only ever read", zh: "文件夹，例如 Obsidian 仓库。只读取，不改动" }
help.recall.import.about: { en: "Make chats from Telegram, WhatsApp, WeChat, QQ, Profanity, CSV or JSON searchable", zh: "导入 Telegram、WhatsApp、微信、QQ、Profanity、CSV 或 JSON 的聊天记录，供搜索" }
help.recall.import.files: { en: "Exported files, or folders of logs", zh: "导出的文件，或存放日志的文件夹" }
help.recall.import.channel: { en: "Your name for where they come from, such as WeChat", zh: "给这些记录的出处起个名字，例如“微信”" }
help.recall.sources.about: { en: "List the folders and archives that are searched", zh: "列出会被搜索的文件夹和聊天记录" }
help.recall.remove.about: { en: "Stop searching a folder or archive. Your files stay", zh: "不再搜索某个文件夹或聊天记录。原文件不受影响" }
help.recall.remove.source: { en: "Its name, folder or id:NUMBER, as `recall sources` lists them", zh: "名称、文件夹或 id:编号，见 `recall sources`" }

sources.title: { en: "Notes and archives", zh: "笔记和聊天记录" }
sources.placeholder: { en: "Choose one to remove it, or add another", zh: "选中一项可移除，也可以添加新的" }
sources.none: { en: "No notes or archives yet. Add some with `ocean-chat recall add-folder DIR` or `ocean-chat recall import FILE --channel NAME`.", zh: "还没有笔记或聊天记录。可用 `ocean-chat recall add-folder 文件夹` 或 `ocean-chat recall import 文件 --channel 名称` 添加。" }
sources.notes: { en: "%{count} notes", zh: "%{count} 篇笔记" }
sources.notes_one: { en: "%{count} note", zh: "%{count} 篇笔记" }
sources.messages: { en: "%{count} messages", zh: "%{count} 条消息" }
sources.messages_one: { en: "%{count} message", zh: "%{count} 条消息" }
sources.from_files: { en: "imported from %{count} files", zh: "导入自 %{count} 个文件" }
sources.from_files_one: { en: "imported from %{count} file", zh: "导入自 %{count} 个文件" }
sources.missing: { en: "missing", zh: "找不到" }
sources.unfinished: { en: "unfinished; if it has stopped, import %{path} again", zh: "尚未导入完；如已中断，请再次导入 %{path}" }
sources.unknown: { en: "no source is called %{name}. These are yours:", zh: "没有叫 %{name} 的来源。现有的来源：" }
sources.ambiguous: { en: "several sources are called %{name}. Name one by its id:", zh: "有多个来源叫 %{name}。请用 id 指明：" }
sources.not_a_query: { en: "add-folder, import, sources and remove are commands of recall. To search for such a word, put -- before the query.", zh: "add-folder、import、sources 和 remove 是 recall 的子命令。要搜索这些词，请在搜索内容前加上 --。" }
sources.working: { en: "Working…", zh: "正在处理…" }
sources.more_warnings: { en: " · the first of several warnings (%{count} more):", zh: " · 以下是第一条提醒（另有 %{count} 条）：" }

sources.folder: { en: "Folder", zh: "文件夹" }
sources.folder_hint: { en: "~/Notes", zh: "~/笔记" }
sources.folder_introduction: { en: "Type the path of a folder of Markdown or text, or drag it here. Searches then include it. Nothing in it is ever changed or sent.", zh: "输入存放 Markdown 或文本的文件夹路径，或把它拖到这里，之后搜索时就会包含它。其中的文件不会被改动，也不会被发送。" }
sources.add: { en: "Add", zh: "添加" }
sources.reading_notes: { en: "Reading notes: %{done} of %{total}", zh: "正在读取笔记：%{done}/%{total}" }
sources.added: { en: "%{name} is searchable: %{count} notes", zh: "%{name} 已可搜索：%{count} 篇笔记" }
sources.added_one: { en: "%{name} is searchable: %{count} note", zh: "%{name} 已可搜索：%{count} 篇笔记" }
sources.added_empty: { en: "Added %{name}, which has no .md or .txt files yet", zh: "已添加 %{name}，其中还没有 .md 或 .txt 文件" }
sources.already_inside: { en: "%{path} is searched as part of %{name}.", zh: "%{path} 已包含在 %{name} 中，会一并搜索。" }
sources.not_a_folder: { en: "%{path} is not a folder. Name the folder that holds your notes.", zh: "%{path} 不是文件夹。请指定存放笔记的文件夹。" }
sources.odd_name: { en: "the path %{path} is not valid Unicode. Rename the folder.", zh: "路径 %{path} 不是有效的 Unicode。请给文件夹改名。" }
sources.too_many_files: { en: "%{path} holds more than %{most} files and folders. Choose a smaller folder inside it.", zh: "%{path} 中的文件和文件夹超过 %{most} 个。请选择其中较小的文件夹。" }
sources.folder_missing: { en: "The folder %{path} is missing, so its notes are not searched. Put it back, or run: ocean-chat recall remove id:%{id}", zh: "找不到文件夹 %{path}，其中的笔记不会被搜索。请把它放回原处，或运行：ocean-chat recall remove id:%{id}" }
sources.note_too_large: { en: "%{path} is larger than %{most} MB, so only its name is searched. Split it to search its text.", zh: "%{path} 超过 %{most} MB，只能按文件名搜索。拆分后即可搜索内容。" }
sources.links_out: { en: "%{count} links, such as %{path}, lead out of the folder and were not read. To search what they point to, add that itself.", zh: "有 %{count} 个链接指向文件夹之外，未予读取，例如 %{path}。要搜索它们指向的内容，请直接添加那些位置。" }
sources.links_out_one: { en: "%{count} link, %{path}, leads out of the folder and was not read. To search what it points to, add that itself.", zh: "有 %{count} 个链接指向文件夹之外，未予读取：%{path}。要搜索它指向的内容，请直接添加那个位置。" }
sources.not_text: { en: "%{path} is not text, so only its name is searched.", zh: "%{path} 不是文本，只能按文件名搜索。" }

sources.file_hint: { en: "~/Downloads/result.json", zh: "~/下载/聊天记录.csv" }
sources.channel: { en: "Channel", zh: "渠道" }
sources.channel_hint: { en: "Your name for it, such as Telegram", zh: "给它起个名字，例如“微信”" }
sources.import_introduction: { en: "Type or drag in an export from Telegram, WhatsApp or WeChat, a JSON Lines file, or a folder of Profanity logs. Searches then include it.", zh: "输入或拖入微信、Telegram、WhatsApp 导出的文件、JSON Lines 文件，或 Profanity 的日志文件夹，之后搜索时就会包含它。" }
sources.importing: { en: "Importing %{name}: %{count} messages", zh: "正在导入 %{name}：%{count} 条消息" }
sources.imported: { en: "Imported %{count} messages into %{name}", zh: "已向 %{name} 导入 %{count} 条消息" }
sources.imported_one: { en: "Imported %{count} message into %{name}", zh: "已向 %{name} 导入 %{count} 条消息" }
sources.format: { en: "read as %{name}", zh: "格式：%{name}" }
sources.known: { en: "%{count} already there", zh: "%{count} 条之前已导入" }
sources.bad_channel: { en: "a channel needs a name of 1 to %{most} characters on one line, such as WeChat.", zh: "渠道名称应为 1 到 %{most} 个字符且不能换行，例如“微信”。" }
sources.not_a_file: { en: "%{path} is not an ordinary file. Save the export to a file first.", zh: "%{path} 不是普通文件。请先把导出的内容保存为文件。" }
sources.archive_too_large: { en: "%{path} is larger than %{most} MB. Export fewer chats, or a shorter time, at once.", zh: "%{path} 超过 %{most} MB。请每次少导出一些聊天，或缩短时间范围。" }
sources.no_logs: { en: "%{path} holds no file that ends in %{endings}. Name the exported file itself.", zh: "%{path} 中没有以 %{endings} 结尾的文件。请直接指定导出的文件。" }

sources.remove: { en: "Remove", zh: "移除" }
sources.remove_question: { en: "Remove %{name}?", zh: "移除 %{name}？" }
sources.remove_folder: { en: "%{path} will no longer be searched. The folder itself stays as it is.", zh: "将不再搜索 %{path}。文件夹本身保持不变。" }
sources.remove_archive: { en: "Its %{count} messages will no longer be searched. To get them back you need the files that you imported.", zh: "将不再搜索其中的 %{count} 条消息。如需恢复，要用原来的文件重新导入。" }
sources.remove_archive_one: { en: "Its %{count} message will no longer be searched. To get it back you need the file that you imported.", zh: "将不再搜索其中的 %{count} 条消息。如需恢复，要用原来的文件重新导入。" }
sources.removing: { en: "Removing %{name}: %{percent}%", zh: "正在移除 %{name}：%{percent}%" }
sources.removed: { en: "Removed %{name}", zh: "已移除 %{name}" }
