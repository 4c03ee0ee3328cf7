workflow_id: customer-threads
name: 客户话题
description: 带「客户」标签的联系人发起话题时，回复已收到，给对方加上「待回复」标签，并提醒你。
trigger:
  event_type: thread.created
  conditions:
    payload.direction: in
    payload.tags: { contains: [客户, customer] }
steps:
  - agent: ocean-chat
    action: reply
    input:
      text: "已收到「{{payload.subject}}」，我会尽快答复。（自动回复）"
  - agent: ocean-chat
    action: tag
    input: { add: [待回复] }
  - agent: ocean-chat
    action: notify
    input:
      text: "{{payload.contact}} 发起了话题「{{payload.subject}}」"
