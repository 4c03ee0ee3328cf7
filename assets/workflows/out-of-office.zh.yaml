workflow_id: out-of-office
name: 外出自动回复
description: |-
  外出期间，已保存的联系人来信时告知你何时回来，每人只说一次。
  出发时：ocean-chat context set away '"3月8日"'
  回来后：ocean-chat context remove away
trigger:
  event_type: message.received
  conditions:
    context.away: { exists: true, ne: "" }
    payload.contact: { exists: true }
    payload.kind: { in: [text, thread_create, meeting] }
steps:
  # 查看和写入在同一步完成，所以同时到达的两条消息只会得到一次回复。
  - agent: ocean-chat
    action: context_set
    input:
      key: "away-told-{{payload.peer}}"
      value: "{{context.away}}"
  - agent: ocean-chat
    action: reply
    condition:
      previous.changed: true
    input:
      text: "我外出了，{{context.away}}回来，届时再答复你。（自动回复）"
