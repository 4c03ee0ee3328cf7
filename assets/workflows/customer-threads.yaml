workflow_id: customer-threads
name: Customer threads
description: When a contact tagged "customer" starts a thread, says that you have it, tags them "waiting" and tells you.
trigger:
  event_type: thread.created
  conditions:
    payload.direction: in
    payload.tags: { contains: customer }
steps:
  - agent: ocean-chat
    action: reply
    input:
      text: "Thanks, I have your note about “{{payload.subject}}” and will answer soon. (Automatic reply)"
  - agent: ocean-chat
    action: tag
    input: { add: [waiting] }
  - agent: ocean-chat
    action: notify
    input:
      text: "{{payload.contact}} asks about “{{payload.subject}}”"
