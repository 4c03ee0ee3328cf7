help.availability.about: { en: "Show or set when you are free to meet", zh: "查看或设置你的空闲时间" }
help.availability.from: { en: "List busy times from this day or time (default: now)", zh: "从这个日期或时间起列出忙碌时段（默认：现在）" }
help.availability.to: { en: "List them up to this one (default: 30 days later)", zh: "列到这个日期或时间为止（默认：30 天后）" }
help.availability.set.about: { en: "Say when you are free", zh: "用一句话说明你什么时候有空" }
help.availability.set.text: { en: "Such as: weekdays after 7pm, weekends", zh: "例如：平日晚上六点半以后，周六整天" }
help.availability.clear.about: { en: "Forget your rules, so that any time will do", zh: "清除规则，任何时间都可以" }
help.availability.import.about: { en: "Count the events in an .ics file as busy", zh: "导入 .ics 日历，其中的日程算作忙碌" }
help.availability.import.file: { en: "The file, of at most 32 MB and 100,000 events", zh: "要导入的文件，最大 32 MB、100000 个日程" }
help.availability.import.name: { en: "The calendar's name [default: the one in the file]", zh: "日历的名字［默认：文件里的名字］" }
help.availability.import.owner: { en: "Your email address in its invitations; what you declined is free [default: the one that the file names]", zh: "你在邀请中的邮箱，你拒绝的日程算作空闲［默认：文件里写明的］" }
help.availability.calendars.about: { en: "List the imported calendars", zh: "列出已导入的日历" }
help.availability.remove.about: { en: "Remove an imported calendar", zh: "移除一个已导入的日历" }
help.availability.remove.name: { en: "Its name in the list", zh: "它在列表中的名字" }

availability.heading: { en: "Free to meet: %{words}", zh: "空闲时间：%{words}" }
availability.unset: { en: "No rules, so any time will do. To set some: ocean-chat availability set weekdays after 7pm, weekends", zh: "还没有规则，任何时间都可以。设置方法：ocean-chat availability set 平日晚上七点以后，周末" }
availability.not_rules: { en: "“%{words}” could not be read as rules, so any time will do. Reword it with: ocean-chat availability set", zh: "无法把「%{words}」理解为规则，暂按任何时间都可以处理。请换个说法：ocean-chat availability set" }
availability.busy: { en: "Busy from %{from} to %{to}:", zh: "%{from} 至 %{to} 的安排：" }
availability.nothing_busy: { en: "Nothing is booked from %{from} to %{to}.", zh: "%{from} 至 %{to} 没有安排。" }
availability.next_free: { en: "Next free:", zh: "最近的空档：" }
availability.separator: { en: ", ", zh: "、" }
availability.all_day: { en: "all day", zh: "全天" }
availability.not_free: { en: "not free", zh: "没空" }
availability.example: { en: "Give days of the week and hours, as in: weekdays after 7pm except Wednesday, Saturday 10am-4pm", zh: "请说明星期和时段，例如：平日晚上六点半以后，除了周三，周六整天" }
availability.unknown_words: { en: "“%{words}” was not understood, so nothing was changed", zh: "看不懂「%{words}」，因此没有做任何改动" }
availability.no_span: { en: "a time needs a start and an end, or “after” or “before”", zh: "时间需要有起止，或者加上「以后」「以前」" }
availability.which_half: { en: "%{time} could be morning or evening: add am or pm", zh: "%{time} 可能是上午也可能是晚上，请说明" }
availability.incomplete: { en: "these words do not say which days or hours", zh: "这句话没有说清是哪几天、哪些时段" }
availability.double_negative: { en: "two negatives are easily misread: say when you are free", zh: "双重否定容易理解错，请直接说什么时候有空" }
availability.never: { en: "these words leave no free time at all", zh: "按这句话，一点空闲时间都没有" }
availability.too_long: { en: "availability may be at most %{most} characters: shorten it", zh: "空闲时间的说明最多 %{most} 个字，请缩短" }
availability.bad_time: { en: "“%{time}” is not a day or time such as 2027-01-09 or 2027-01-09T14:00:00+08:00", zh: "「%{time}」不是日期或时间，应写成 2027-01-09 或 2027-01-09T14:00:00+08:00" }
availability.bad_window: { en: "--to must come after --from, by at most %{most} days", zh: "--to 必须晚于 --from，且相差不超过 %{most} 天" }

calendar.imported: { en: "Imported the calendar “%{name}”", zh: "已导入日历「%{name}」" }
calendar.replaced: { en: "Replaced the calendar “%{name}”", zh: "已替换日历「%{name}」" }
calendar.imported_beside: { en: "Imported the calendar as “%{name}”, beside a different one with the same name", zh: "已有另一个同名日历，两个都保留；这个导入为「%{name}」" }
calendar.removed: { en: "Removed the calendar “%{name}”", zh: "已移除日历「%{name}」" }
calendar.events: { en: "%{count} busy events", zh: "%{count} 个忙碌日程" }
calendar.events_one: { en: "%{count} busy event", zh: "%{count} 个忙碌日程" }
calendar.none: { en: "No calendars. To add one: ocean-chat availability import FILE.ics", zh: "还没有日历。导入方法：ocean-chat availability import 文件.ics" }
calendar.unknown: { en: "no calendar is called “%{name}”. See: ocean-chat availability calendars", zh: "没有叫「%{name}」的日历。查看列表：ocean-chat availability calendars" }
calendar.refused: { en: "%{path}: %{cause}\nNothing was changed. Correct the file or export it again.", zh: "%{path}：%{cause}\n没有做任何改动。请修正文件或重新导出。" }
calendar.at_line: { en: "line %{line}: %{reason}", zh: "第 %{line} 行：%{reason}" }
calendar.too_large: { en: "it is larger than %{most} MB; export a shorter period", zh: "文件超过 %{most} MB，请导出较短的时间范围" }
calendar.too_many: { en: "there are already %{most} calendars; remove one first", zh: "已经有 %{most} 个日历，请先移除一个" }
calendar.too_many_events: { en: "there are more than %{most} events", zh: "日程超过 %{most} 个" }
calendar.too_many_lines: { en: "there are more than %{most} lines", zh: "文件超过 %{most} 行" }
calendar.too_deep: { en: "parts are nested more than %{most} deep", zh: "嵌套超过 %{most} 层" }
calendar.bad_line: { en: "“%{text}” is not of the form NAME:value", zh: "「%{text}」不是「名称:值」的形式" }
calendar.bad_value: { en: "%{name} cannot be “%{value}”", zh: "%{name} 的值「%{value}」无效" }
calendar.lacks: { en: "this %{part} has no %{name}", zh: "这个 %{part} 缺少 %{name}" }
calendar.cut_short: { en: "the file stops before its END:VCALENDAR, so it cannot replace the calendar “%{name}”: the events that it lacks would count as free", zh: "文件在 END:VCALENDAR 之前就中断了，因此不能替换日历「%{name}」：缺少的日程会被当作空闲" }
calendar.zone_lost: { en: "%{title} (in local time, since this computer lacks the zone %{zone}; update its time-zone data)", zh: "%{title}（本机没有时区 %{zone}，暂按本地时间计算；请更新时区数据）" }
calendar.never_ended: { en: "this %{part} has no END; the file may be cut short", zh: "这个 %{part} 没有 END，文件可能不完整" }
calendar.ends_first: { en: "the event ends before it starts", zh: "日程的结束时间早于开始时间" }
calendar.unsupported_rule: { en: "repeats by EXRULE or by a non-Gregorian calendar are not supported", zh: "不支持 EXRULE 或按非公历（如农历）重复的日程" }
calendar.report_title: { en: "Calendar imported", zh: "日历已导入" }
calendar.count_skipped: { en: "%{count} unreadable and skipped", zh: "%{count} 个无法读取，已跳过" }
calendar.count_free: { en: "%{count} free", zh: "%{count} 个标为空闲" }
calendar.count_cancelled: { en: "%{count} cancelled", zh: "%{count} 个已取消" }
calendar.count_declined: { en: "%{count} declined", zh: "%{count} 个已拒绝" }
calendar.count_no_length: { en: "%{count} of no length", zh: "%{count} 个不占时间" }
calendar.count_outdated: { en: "%{count} older copies", zh: "%{count} 个旧版本" }
calendar.count_outdated_one: { en: "%{count} older copy", zh: "%{count} 个旧版本" }
calendar.count_not_events: { en: "%{count} to-dos or notes", zh: "%{count} 个待办或笔记" }
calendar.count_not_events_one: { en: "%{count} to-do or note", zh: "%{count} 个待办或笔记" }
calendar.more_notes: { en: "and %{count} more that are not listed", zh: "另有 %{count} 处未列出" }
calendar.skipped_at: { en: "line %{line}: %{reason}. The event was skipped, so its time counts as free; correct it and import again", zh: "第 %{line} 行：%{reason}。已跳过这个日程，它的时间按空闲处理；请修正后重新导入" }
calendar.in_event: { en: "%{reason}, in “%{title}”", zh: "%{reason}（日程「%{title}」）" }
calendar.is_empty: { en: "the file is empty", zh: "文件是空的" }
calendar.is_packed: { en: "this is a .zip or .gz archive; unpack it, and import the .ics file inside", zh: "这是 .zip 或 .gz 压缩包，请先解压，再导入其中的 .ics 文件" }
calendar.is_contacts: { en: "this is an address book, which `ocean-chat import` reads", zh: "这是通讯录，请用 `ocean-chat import` 导入" }
calendar.is_web_page: { en: "this is a web page, perhaps one for signing in; download the calendar's .ics file itself", zh: "这是网页（可能是登录页），请下载日历的 .ics 文件本身" }
calendar.not_a_calendar: { en: "it has no line BEGIN:VCALENDAR, so it is not an iCalendar (.ics) file", zh: "文件里没有 BEGIN:VCALENDAR 这一行，不是 iCalendar（.ics）文件" }
calendar.broken_text: { en: "some bytes are not %{encoding}, so a title may look wrong", zh: "有些字节不是 %{encoding} 编码，标题可能出现乱码" }
calendar.outside: { en: "“%{text}” stands outside the calendar, and was ignored", zh: "「%{text}」在日历之外，已忽略" }
calendar.stray: { en: "“%{text}” is no calendar data, and was ignored", zh: "「%{text}」不是日历数据，已忽略" }
calendar.lost_fold: { en: "“%{text}” was ignored. If it is the rest of the %{name} above, put a space before it", zh: "已忽略「%{text}」。如果它是上一行 %{name} 的后半部分，请在行首加一个空格" }
calendar.end_assumed: { en: "this %{part} has no END, and was read up to the next part", zh: "这个 %{part} 没有 END，已读到下一部分开始为止" }
calendar.never_begun: { en: "the event that ends here has no BEGIN:VEVENT", zh: "在这里结束的日程缺少 BEGIN:VEVENT" }
calendar.given_twice: { en: "the event has a second %{name}; the first was used", zh: "日程有两个 %{name}，已采用第一个" }
calendar.date_ignored: { en: "%{reason}; the event was read without that date", zh: "%{reason}；已忽略这个日期，日程的其余部分照常读取" }
calendar.too_intricate: { en: "the repeats are too many or too long to work out", zh: "重复规则太多或太长，无法计算" }
calendar.unknown_zone: { en: "neither the file nor this computer has rules for the time zone “%{name}”", zh: "文件和本机都没有时区「%{name}」的规则" }
calendar.bad_zone: { en: "the file's rules for “%{name}” were not used: %{reason}", zh: "没有采用文件中时区「%{name}」的规则：%{reason}" }
calendar.offset_assumed: { en: "the time zone “%{name}” was read as its offset alone, without daylight saving", zh: "时区「%{name}」只按其中的时差处理，未考虑夏令时" }
calendar.zone_assumed: { en: "nothing defines the time zone “%{name}”, so the calendar's own, %{usual}, was used", zh: "找不到时区「%{name}」的定义，已改用日历自己的时区 %{usual}" }
calendar.rules_differ: { en: "the file's rules for %{name} were used. This computer's give another time on %{day}, so one of the two is out of date", zh: "已采用文件中 %{name} 的时区规则。本机的规则在 %{day} 给出的时间不同，两者之一已过时" }
calendar.rules_end: { en: "the file's rules for %{name} do not cover %{day}, so this computer's were used there", zh: "文件中 %{name} 的时区规则没有覆盖 %{day}，未覆盖的日期已改用本机的规则" }
calendar.owner_assumed: { en: "the calendar was taken to belong to %{address}, who is in all its invitations. If not, run `availability import` with --owner EMAIL", zh: "每个邀请里都有 %{address}，已将其视为日历的主人。如果不对，请运行 `availability import` 并加上 --owner 邮箱" }
calendar.owner_by_name: { en: "the calendar was taken to belong to %{address}, whose name it has. If not, run `availability import` with --owner EMAIL", zh: "日历与 %{address} 同名，已将其视为日历的主人。如果不对，请运行 `availability import` 并加上 --owner 邮箱" }
calendar.midnight_assumed: { en: "midnight on %{day} was taken to mean that day's “%{title}”", zh: "已将 %{day} 零点视为指当天的「%{title}」" }
calendar.owner_unknown: { en: "someone has declined %{count} events, which count as busy since the file does not say whose calendar it is. If it was you, run `availability import` with --owner EMAIL", zh: "有 %{count} 个日程被人拒绝，但文件没有说明日历属于谁，因此仍算忙碌。如果是你拒绝的，请运行 `availability import` 并加上 --owner 邮箱" }
calendar.owner_unknown_one: { en: "someone has declined %{count} event, which counts as busy since the file does not say whose calendar it is. If it was you, run `availability import` with --owner EMAIL", zh: "有 %{count} 个日程被人拒绝，但文件没有说明日历属于谁，因此仍算忙碌。如果是你拒绝的，请运行 `availability import` 并加上 --owner 邮箱" }
calendar.taken_as_deleted: { en: "this instance of “%{title}” is both changed and deleted; it was taken as deleted", zh: "「%{title}」的这一次既被修改又被删除，已按删除处理" }
calendar.taken_as_moved: { en: "this instance of “%{title}” is both changed and deleted; the change is newer, so it counts as busy", zh: "「%{title}」的这一次既被修改又被删除；修改较新，因此算作忙碌" }
calendar.blocked: { en: "Blocked", zh: "已占用" }

takeover.bookings: { en: "%{count} bookings", zh: "%{count} 个约见" }
takeover.bookings_one: { en: "%{count} booking", zh: "%{count} 个约见" }
takeover.availability: { en: "your availability", zh: "空闲时间" }
takeover.times_skipped: { en: "%{path}: these times could not be read, so they block nothing: %{times}", zh: "%{path}：以下时间无法理解，不会计入忙碌时段：%{times}" }

help.meetings.export.about: { en: "Write your agreed meetings to an .ics file", zh: "把已约定的约见导出为 .ics 日历" }
help.meetings.export.file: { en: "The file, such as meetings.ics", zh: "文件名，例如 约见.ics" }
help.meetings.export.force: { en: "Replace the file, whatever it holds", zh: "无论该文件里有什么，都覆盖它" }
calendar.title_with: { en: "%{title} with %{name}", zh: "%{title}（和%{name}）" }
calendar.meeting_with: { en: "Meeting with %{name}", zh: "与%{name}见面" }
calendar.exported: { en: "Wrote %{count} meetings to %{path}", zh: "已把 %{count} 个约见导出到 %{path}" }
calendar.exported_one: { en: "Wrote %{count} meeting to %{path}", zh: "已把 %{count} 个约见导出到 %{path}" }
