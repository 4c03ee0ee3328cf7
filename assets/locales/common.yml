_version: 2
common.me: { en: "me", zh: "我" }
