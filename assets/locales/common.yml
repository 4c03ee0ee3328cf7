common.me: { en: "me", zh: "我" }

profile.name: { en: "Name", zh: "名字" }
profile.address: { en: "Address", zh: "地址" }
profile.hub: { en: "Server", zh: "服务器" }
profile.folder: { en: "Data", zh: "数据目录" }

contact.no_address: { en: "no address", zh: "没有地址" }
contact.added: { en: "Added %{name}", zh: "已添加 %{name}" }
contact.updated: { en: "Saved %{name}", zh: "已保存 %{name}" }
contact.blocked: { en: "Blocked %{name}", zh: "已屏蔽 %{name}" }
contact.unblocked: { en: "Unblocked %{name}", zh: "已取消屏蔽 %{name}" }

thread.active: { en: "active", zh: "进行中" }
thread.resolved: { en: "resolved", zh: "已解决" }

message.thread_created: { en: "started the thread “%{subject}”", zh: "发起了话题「%{subject}」" }
message.thread_resolved: { en: "resolved “%{subject}”", zh: "将「%{subject}」标为已解决" }
message.thread_reopened: { en: "reopened “%{subject}”", zh: "重新打开了「%{subject}」" }
message.unknown_protocol: { en: "[%{protocol}] not supported by this version", zh: "[%{protocol}] 此版本不支持该协议" }
message.unsupported_notice: { en: "This version of Ocean Chat does not support %{protocol}.", zh: "此版本的 Ocean Chat 不支持 %{protocol}。" }
message.meeting_proposal: { en: "Meeting proposal", zh: "约见提议" }
message.meeting_counter: { en: "Counter-offer", zh: "改约提议" }
message.meeting_accept: { en: "Meeting accepted", zh: "已接受约见" }
message.meeting_reject: { en: "Meeting rejected", zh: "已拒绝约见" }
message.meeting_move: { en: "Another time?", zh: "改期提议" }
message.meeting_cancel: { en: "Meeting cancelled", zh: "约见已取消" }
message.meeting_withdraw: { en: "Offer withdrawn", zh: "已撤回提议" }
message.queued: { en: "queued", zh: "等待发送" }
message.failed: { en: "not sent: %{reason}", zh: "未发出：%{reason}" }
message.first_to: { en: "Your first message to %{name} (%{address})", zh: "这是你发给 %{name}（%{address}）的第一条消息" }
