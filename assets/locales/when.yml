help.when.about: { en: "Show how a time in words is read", zh: "查看一句时间会被理解成什么" }
help.when.phrase: { en: "Such as \"next Friday at 7\"", zh: "例如“下周三晚上七点半”" }
help.when.now: { en: "Read it as if it were this time", zh: "假定现在是这个时间" }
when.bad_now: { en: "--now %{now} is not a time. Write it as 2027-01-09T14:00:00+08:00.", zh: "--now %{now} 不是有效的时间。请写成 2027-01-09T14:00:00+08:00 这样。" }
when.any: { en: "Any time: your first free slot will be offered", zh: "时间不限：将提议你最早的空闲时段" }
when.with_offset: { en: "%{here} (%{there})", zh: "%{here}（%{there}）" }
when.empty: { en: "No time is given. Try \"Friday 7pm\".", zh: "没有写时间。可以写“周五晚上七点”。" }
when.too_long: { en: "A time is at most %{most} characters. Try \"Friday 7pm\".", zh: "时间最多 %{most} 个字。可以写“周五晚上七点”。" }
when.unknown: { en: "Cannot read \"%{words}\" as a time. Try \"Friday 7pm\" or \"9 Jan 14:00\".", zh: "看不懂时间里的“%{words}”。可以写“周五晚上七点”或“1月9日 14:00”。" }
when.unclear: { en: "Those words do not make one time. Give a day and a start, such as \"Friday 7pm\".", zh: "这些词凑不成一个确定的时间。请写明哪天几点开始，如“周五晚上七点”。" }
when.vague: { en: "That time is too vague. Give a day and an hour, such as \"Friday 7pm\".", zh: "时间太笼统。请写明哪天几点，如“周五晚上七点”。" }
when.ambiguous: { en: "That could be read two ways. Spell it out, as in \"9 Jan\" or \"9pm\".", zh: "这样写有两种理解。请写清楚，如“1月9日”或“晚上9点”。" }
when.impossible: { en: "There is no such day or time. Check the numbers.", zh: "没有这个日期或时间。请检查数字。" }
when.contradictory: { en: "The parts of that time disagree. Check them, or join alternatives with \"or\".", zh: "时间前后对不上。请检查；多个备选请用“或”连接。" }
when.past: { en: "That time has passed. Give one that is still ahead.", zh: "这个时间已经过去了。请写一个将来的时间。" }
when.skipped: { en: "The clocks go forward over that time. Pick an hour later.", zh: "夏令时调表会跳过这个时间。请推后一小时。" }
when.repeated: { en: "The clocks go back, so that time comes twice. Add its offset, as in \"UTC-4\".", zh: "夏令时结束，这个时间会出现两次。请加上时区，如“UTC-4”。" }
when.several: { en: "That names several times. Pick one.", zh: "这里有多个时间。请选一个。" }
when.no_length: { en: "That is not a length. Try \"30 min\" or \"1.5 hours\".", zh: "看不懂这个时长。可以写“半小时”或“90分钟”。" }
when.no_unit: { en: "Hours or minutes? Write it as \"2 h\" or \"2 min\".", zh: "是小时还是分钟？请写成“2小时”或“2分钟”这样。" }
when.length_out_of_range: { en: "A meeting lasts from a minute to %{most} days. Give a length between them.", zh: "时长最短一分钟，最长 %{most} 天。请在这个范围内填写。" }
when.with_length: { en: "%{start}, %{length}", zh: "%{start}，%{length}" }
when.length.days: { en: "%{count} days", zh: "%{count}天" }
when.length.days_one: { en: "%{count} day", zh: "%{count}天" }
when.length.hours: { en: "%{hours} h", zh: "%{hours}小时" }
when.length.minutes: { en: "%{minutes} min", zh: "%{minutes}分钟" }
when.length.both: { en: "%{larger} %{smaller}", zh: "%{larger}%{smaller}" }
when.span_or_minutes: { en: "That could be a span or minutes to the hour. Write it as \"from 10 to 11\" or \"10:50\".", zh: "这可能是一个时段，也可能是差几分到整点。请写成“10点到11点”或“10:50”这样。" }
when.only_refuses: { en: "That says when not to meet. Give the time that suits, such as \"Saturday 7pm\".", zh: "这里只说了什么时候不行。请写出合适的时间，如“周六晚上七点”。" }
when.no_offer: { en: "That counts from another time, and there is none here. Give a day and an hour, such as \"Friday 7pm\".", zh: "这要从另一个时间算起，但这里没有。请写明哪天几点，如“周五晚上七点”。" }
when.which_zone: { en: "Several zones go by that name. Name a city, as in \"Chicago time\", or an offset, as in \"UTC-6\".", zh: "有几个时区都叫这个名字。请写城市，如“芝加哥时间”，或写成“UTC-6”这样。" }
when.no_zone_rules: { en: "This system has no rules for that zone. Install tzdata, or give an offset, as in \"UTC-5\".", zh: "系统里没有这个时区的规则。请安装 tzdata，或写成“UTC-5”这样。" }
