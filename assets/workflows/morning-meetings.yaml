workflow_id: morning-meetings
name: Morning meetings
description: At eight each morning, tells you of the day's meetings and calendar events. A free day stays quiet.
trigger:
  schedule: "0 8 * * *"
steps:
  - agent: ocean-chat
    action: meetings
    input: { day: today, calendars: true }
  - agent: ocean-chat
    action: notify
    condition:
      previous.count: { gt: 0 }
    input:
      text: "{{previous.text}}"
