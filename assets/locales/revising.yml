revise.deleted: {en: "This message was deleted.", zh: "此消息已删除。"}
revise.gone: {en: "That message is no longer there.", zh: "那条消息已经不在了。"}
revise.unknown_message: {en: "No message has the id %{id}. `ocean-chat history WHO` shows the ids.", zh: "没有编号为 %{id} 的消息。`ocean-chat history WHO` 会显示编号。"}
revise.ambiguous_message: {en: "Several messages match %{id}. Give more of the id.", zh: "有多条消息匹配 %{id}。请给出更完整的编号。"}
revise.not_yours: {en: "Only its author can edit a message or delete it for everyone.", zh: "只有作者才能编辑消息，或为所有人删除它。"}
revise.not_text: {en: "Only text and files can be edited or deleted. This is a notice, or a step in a thread, meeting or order.", zh: "只有文字和文件可以编辑或删除。这是一条通知，或是话题、约见、订单中的一步。"}
revise.or_for_me: {en: "Text can always be deleted for you alone (--for-me).", zh: "文字消息总是可以只为你自己删除（--for-me）。"}
revise.still_unsent: {en: "This message has not been sent. Discard it from the outbox instead.", zh: "这条消息还没有发出。请改为从发件箱丢弃它。"}
revise.is_deleted: {en: "That message has been deleted.", zh: "那条消息已被删除。"}
revise.went_bare: {en: "That message was not encrypted, so the other side's client cannot be told which one you mean. Send a new message instead.", zh: "那条消息没有加密，对方的客户端无法知道你指的是哪一条。请改发一条新消息。"}
revise.needs_key: {en: "This needs an encrypted conversation, and the one with %{name} is not. It becomes one when you both use Ocean Chat and have exchanged a message.", zh: "这需要加密的对话，而与 %{name} 的对话没有加密。双方都使用 Ocean Chat 并互发过消息后，对话就会加密。"}
revise.other_conversation: {en: "That message is not in the conversation with %{name}. Reply where it was written, or forward it.", zh: "那条消息不在与 %{name} 的对话中。请在它所在的对话里回复，或者转发它。"}
revise.cannot_forward: {en: "Only text and files can be forwarded, and not once they are deleted.", zh: "只有文字和文件可以转发，已删除的不行。"}
revise.queued: {en: "Saved here. The others are told as soon as the server can be reached.", zh: "已在本机保存。一旦连上服务器，就会通知其他人。"}
failure.not_encrypted: {en: "it can only go encrypted, and you have allowed clear text for this person. Confirm their key, and try again", zh: "它只能加密发送，而你已允许向此人发送明文。请确认对方的密钥后重试"}
react.not_an_emoji: {en: "“%{text}” is not an emoji. Give one emoji, or a short code such as :tada:.", zh: "“%{text}”不是表情。请给出一个表情，或 :tada: 这样的简码。"}
react.too_many: {en: "You have %{most} reactions on this message already. Take one back first.", zh: "你对这条消息已有 %{most} 个回应。请先撤回一个。"}
disappear.bad_duration: {en: "“%{text}” is not a time from a second to a year. Write it as 30s, 5m, 1h, 7d or 4w, or write off.", zh: "“%{text}”不是一秒到一年之间的时长。请写成 30s、5m、1h、7d 或 4w，或写 off。"}
disappear.now_on: {en: "New messages disappear after %{duration}.", zh: "新消息将在 %{duration}后消失。"}
disappear.now_off: {en: "New messages no longer disappear.", zh: "新消息不再自动消失。"}
disappear.seconds: {en: "%{count} seconds", zh: "%{count} 秒"}
disappear.seconds_one: {en: "1 second", zh: "1 秒"}
disappear.minutes: {en: "%{count} minutes", zh: "%{count} 分钟"}
disappear.minutes_one: {en: "1 minute", zh: "1 分钟"}
disappear.hours: {en: "%{count} hours", zh: "%{count} 小时"}
disappear.hours_one: {en: "1 hour", zh: "1 小时"}
disappear.days: {en: "%{count} days", zh: "%{count} 天"}
disappear.days_one: {en: "1 day", zh: "1 天"}
disappear.weeks: {en: "%{count} weeks", zh: "%{count} 周"}
disappear.weeks_one: {en: "1 week", zh: "1 周"}
revise.edit_unsent: {en: "Your edit of this message has not been sent yet. Try again once it has gone, or delete the message for everyone.", zh: "你对这条消息的编辑还没有发出。请等它发出后再试，或为所有人删除这条消息。"}
