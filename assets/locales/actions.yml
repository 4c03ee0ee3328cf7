action.send: { en: "Send", zh: "发送" }
action.new_line: { en: "Start a new line", zh: "换行" }
action.palette: { en: "Jump to a person, or run a command", zh: "跳到联系人，或执行命令" }
action.open: { en: "Open the selection", zh: "打开所选项" }
action.reply: { en: "Reply to the selection", zh: "回复所选消息" }
action.fold: { en: "Fold or unfold the thread or long message", zh: "折叠或展开话题、长消息" }
action.new_thread: { en: "New thread", zh: "新建话题" }
action.resolve_thread: { en: "Resolve the thread", zh: "解决话题" }
action.reopen_thread: { en: "Reopen the thread", zh: "重新打开话题" }
action.view_payload: { en: "View the thread's payload", zh: "查看话题的附加数据" }
action.find_thread: { en: "Find a thread in this conversation", zh: "查找此对话中的话题" }
action.next_tab: { en: "Next thread tab", zh: "下一个话题标签" }
action.previous_tab: { en: "Previous thread tab", zh: "上一个话题标签" }
action.retry: { en: "Retry the failed message", zh: "重发失败的消息" }
action.discard: { en: "Discard or edit the unsent message", zh: "丢弃或修改未发出的消息" }
action.add_contact: { en: "Add a contact", zh: "添加联系人" }
action.show_chats: { en: "Go to the chats", zh: "切换到聊天" }
action.my_address: { en: "Show my address", zh: "显示我的地址" }
action.block: { en: "Block this person", zh: "屏蔽此人" }
action.unblock: { en: "Unblock this person", zh: "取消屏蔽此人" }
action.activate: { en: "Go online with this restored copy", zh: "让这个恢复出的副本上线" }
action.discard_lost_contacts: { en: "Let the lost contacts go", zh: "放弃丢失的联系人" }
action.restore_roster: { en: "Restore lost contacts, or the contacts file", zh: "找回丢失的联系人，或恢复通讯录文件" }
action.next_chat: { en: "Next conversation", zh: "下一个对话" }
action.previous_chat: { en: "Previous conversation", zh: "上一个对话" }
action.next_pane: { en: "Next pane", zh: "下一个窗格" }
action.previous_pane: { en: "Previous pane", zh: "上一个窗格" }
action.up: { en: "Up", zh: "上移" }
action.down: { en: "Down", zh: "下移" }
action.page_up: { en: "Scroll up a page", zh: "向上翻页" }
action.page_down: { en: "Scroll down a page", zh: "向下翻页" }
action.first: { en: "Go to the beginning", zh: "跳到开头" }
action.last: { en: "Go to the end", zh: "跳到末尾" }
action.back: { en: "Close, or go back", zh: "关闭或返回" }
action.help: { en: "Help", zh: "帮助" }
action.redraw: { en: "Redraw the screen", zh: "重绘屏幕" }
action.suspend: { en: "Suspend to the shell", zh: "挂起并回到 shell" }
action.quit: { en: "Quit, keeping the draft", zh: "保存草稿并退出" }

hint.send: { en: "send", zh: "发送" }
hint.new_line: { en: "new line", zh: "换行" }
hint.palette: { en: "jump or command", zh: "跳转或命令" }
hint.show_chats: { en: "chats", zh: "聊天" }
hint.open: { en: "open", zh: "打开" }
hint.reply: { en: "reply", zh: "回复" }
hint.fold: { en: "fold", zh: "折叠" }
hint.new_thread: { en: "new thread", zh: "新话题" }
hint.resolve_thread: { en: "resolve", zh: "解决" }
hint.reopen_thread: { en: "reopen", zh: "重开" }
hint.next_tab: { en: "next tab", zh: "切换话题" }
hint.retry: { en: "retry", zh: "重发" }
hint.discard: { en: "discard", zh: "丢弃" }
hint.add_contact: { en: "add", zh: "添加" }
hint.my_address: { en: "my address", zh: "我的地址" }
hint.next_pane: { en: "next pane", zh: "切换窗格" }
hint.back: { en: "back", zh: "返回" }
hint.help: { en: "help", zh: "帮助" }
hint.quit: { en: "quit", zh: "退出" }

view.chats: { en: "Chats", zh: "聊天" }
place.everywhere: { en: "Everywhere", zh: "任何位置" }
place.compose: { en: "In the compose box", zh: "输入框" }
place.contacts: { en: "In the list of conversations", zh: "对话列表" }
place.messages: { en: "In the message pane", zh: "消息窗格" }

keys.title: { en: "Keys", zh: "按键" }
keys.unknown: { en: "unknown key “%{key}”; write it like ctrl-k, alt-enter or f1", zh: "无法识别按键「%{key}」；请写成 ctrl-k、alt-enter 或 f1 这样的形式" }
keys.editing: { en: "In any text field", zh: "任何文本框" }
keys.word: { en: "Delete the word before, or after", zh: "删除前一个或后一个词" }
keys.line: { en: "Delete to the start of the line", zh: "删除到行首" }
keys.undo: { en: "Undo, redo", zh: "撤销、重做" }
keys.marks: { en: "Marks", zh: "标记" }
keys.failed: { en: "refused; select it to retry or discard", zh: "被拒绝；选中后可重发或丢弃" }
keys.threads: { en: "active threads with this person", zh: "与此人进行中的话题数" }
