action.attach: { en: "Send a file", zh: "发送文件" }
action.fetch_file: { en: "Fetch the file", zh: "下载文件" }
action.cancel_transfer: { en: "Cancel the file's transfer", zh: "取消文件传输" }
action.save_file: { en: "Save the file", zh: "保存文件" }
action.open_file: { en: "Open the file in another program", zh: "用其他程序打开文件" }
action.view_picture: { en: "View the picture", zh: "查看图片" }
action.export_chat: { en: "Export this conversation", zh: "导出此对话" }

hint.attach: { en: "file", zh: "文件" }
hint.fetch_file: { en: "fetch", zh: "下载" }
hint.cancel_transfer: { en: "cancel", zh: "取消" }
hint.save_file: { en: "save", zh: "保存" }
hint.open_file: { en: "open", zh: "打开" }
hint.view_picture: { en: "view", zh: "查看" }

attach.placeholder: { en: "A name in this folder, or a path such as ~/Pictures/", zh: "当前文件夹里的文件名，或 ~/Pictures/ 这样的路径" }
attach.complete: { en: "complete", zh: "补全" }
attach.as_typed: { en: "nothing here matches", zh: "这里没有匹配的文件" }
attach.question: { en: "Send these %{count} files?", zh: "发送这 %{count} 个文件？" }
attach.question_one: { en: "Send this file?", zh: "发送这个文件？" }
attach.caption: { en: "With: %{text}", zh: "附言：%{text}" }
attach.as_text: { en: "Paste the path", zh: "粘贴路径" }
attach.redirected: { en: "Nothing was sent, because their address has just changed. Try again.", zh: "对方的地址刚刚变了，所以没有发送。请重试。" }
attach.long_paste_title: { en: "Send this paste as a file?", zh: "把粘贴的内容作为文件发送？" }
attach.long_paste: { en: "It has %{count} lines (%{size}), and would go as %{name}.", zh: "共 %{count} 行（%{size}），将作为 %{name} 发送。" }
attach.long_paste_one: { en: "It is one line of %{size}, and would go as %{name}.", zh: "只有一行（%{size}），将作为 %{name} 发送。" }
attach.as_file: { en: "Send as a file", zh: "作为文件发送" }
attach.keep_as_text: { en: "Keep as text", zh: "保留为文字" }

save.to: { en: "To", zh: "位置" }
save.introduction: { en: "Give a folder for %{name}, or a file. In a folder it gets a name that is free.", zh: "请为 %{name} 指定文件夹或文件名。存入文件夹时会自动避开重名。" }
save.exists: { en: "%{path} exists.", zh: "%{path} 已存在。" }
save.done: { en: "Saved as %{path}", zh: "已保存为 %{path}" }
save.no_desktop: { en: "there is no desktop here", zh: "这里没有桌面环境" }
save.not_opened: { en: "Could not open the file: %{reason}. Press %{key} to save it instead.", zh: "无法打开文件：%{reason}。可以按 %{key} 保存它。" }

export_chat.introduction: { en: "End the name in .md to read it, or in .jsonl for a program.", zh: "文件名以 .md 结尾便于阅读，以 .jsonl 结尾便于程序处理。" }
export_chat.file_hint: { en: "Such as ~/chat.md", zh: "例如 ~/聊天记录.md" }
export_chat.done: { en: "Exported %{count} messages to %{path}", zh: "已把 %{count} 条消息导出到 %{path}" }
export_chat.done_one: { en: "Exported 1 message to %{path}", zh: "已把 1 条消息导出到 %{path}" }
