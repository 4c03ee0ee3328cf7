action.copy_message: { en: "Copy the message", zh: "复制消息" }
action.quote_message: { en: "Quote the message in the draft", zh: "引用消息" }
action.open_link: { en: "Open the message's link", zh: "打开消息中的链接" }
action.thread_from_message: { en: "Start a thread from the message", zh: "从这条消息发起话题" }
action.write_in_editor: { en: "Write in your editor", zh: "用外部编辑器撰写" }
hint.copy_message: { en: "copy", zh: "复制" }
hint.open_link: { en: "open link", zh: "打开链接" }

browser.title: { en: "Open which link?", zh: "打开哪个链接？" }
browser.placeholder: { en: "Part of the link", zh: "输入链接的一部分" }
browser.opening: { en: "Opening %{link}", zh: "正在打开 %{link}" }
browser.copied: { en: "Link copied instead: %{reason}", zh: "已改为复制链接：%{reason}" }
browser.no_desktop: { en: "there is no desktop here, and $BROWSER is not set", zh: "这里没有桌面环境，也未设置 $BROWSER" }
browser.failed: { en: "%{program} failed (%{cause})", zh: "%{program} 运行失败（%{cause}）" }

editor.missing:
  en: "Could not start the editor %{editor}: %{cause}. Your draft is unchanged. Set $VISUAL or $EDITOR to one that is installed."
  zh: "无法启动编辑器 %{editor}：%{cause}。草稿没有改动。请把 $VISUAL 或 $EDITOR 设为已安装的编辑器。"
editor.failed:
  en: "Your draft is unchanged, because the editor failed (%{status}): %{editor}"
  zh: "编辑器异常退出（%{status}），草稿没有改动：%{editor}"
editor.no_file:
  en: "Could not make a temporary file for the editor: %{cause}. Your draft is unchanged. Check $TMPDIR."
  zh: "无法为编辑器创建临时文件：%{cause}。草稿没有改动。请检查 $TMPDIR。"
editor.unreadable:
  en: "Could not take what the editor saved: %{cause}. Your draft is unchanged, and the file is left at %{path}"
  zh: "无法读取编辑器保存的内容：%{cause}。草稿没有改动，文件保留在 %{path}"
editor.too_large: { en: "it is larger than 1 MiB", zh: "文件超过 1 MiB" }

demo.alice.code:
  en: "My agent picks the next book with `pick`:\n```python\ndef pick(books):\n    unread = [b for b in books if not b.read]\n    return max(unread, key=votes)\n```\nThe list is at https://example.com/book-club"
  zh: "我的智能体用 `pick` 选下一本书：\n```python\ndef pick(books):\n    unread = [b for b in books if not b.read]\n    return max(unread, key=votes)\n```\n书单在https://example.com/book-club，去看看吧"
