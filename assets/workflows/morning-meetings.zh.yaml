workflow_id: morning-meetings
name: 今日约见
description: 每天早上八点，提醒你当天的约见和日历事项。没有安排就不打扰。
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
