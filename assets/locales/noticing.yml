action.open_context: { en: "Open what the message refers to", zh: "查看消息提到的前文" }
