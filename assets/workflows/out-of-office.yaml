workflow_id: out-of-office
name: Out of office
description: |-
  While you are away, tells each saved contact who writes when you are back, once.
  To leave: ocean-chat context set away '"8 March"'
  To return: ocean-chat context remove away
trigger:
  event_type: message.received
  conditions:
    context.away: { exists: true, ne: "" }
    payload.contact: { exists: true }
    payload.kind: { in: [text, thread_create, meeting] }
steps:
  # One step both looks and sets, so two messages that come together get one answer.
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
      text: "I am away until {{context.away}}, and will answer when I am back. (Automatic reply)"
