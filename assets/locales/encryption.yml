encryption.encrypted: {en: "encrypted", zh: "已加密"}
encryption.verified: {en: "verified", zh: "已验证"}
encryption.not_encrypted: {en: "not encrypted", zh: "未加密"}
encryption.awaiting_card: {en: "waiting for their key", zh: "等待对方的密钥"}
encryption.key_changed: {en: "key changed", zh: "密钥已变更"}
encryption.about_encrypted:
  en: "Messages with %{name} are encrypted end to end. To be sure that nobody stands between you, compare the safety number in person or on a call."
  zh: "与 %{name} 的消息已端到端加密。想确认中间没有别人，请当面或在通话中核对安全码。"
encryption.about_verified:
  en: "Messages with %{name} are encrypted end to end, and you have verified the safety number."
  zh: "与 %{name} 的消息已端到端加密，你也核对过安全码。"
encryption.about_not_encrypted:
  en: "This is not encrypted, so the server can read it. No key is known for %{name} yet. If they use Ocean Chat, encryption starts by itself."
  zh: "消息未加密，服务器可以读到。还不知道 %{name} 的密钥；如果对方也用 Ocean Chat，加密会自动开始。"
encryption.about_clear_allowed:
  en: "This is not encrypted, because you allowed that for %{name}. Encryption starts again when they send an encrypted message, or when you verify them."
  zh: "消息未加密，因为你允许了对 %{name} 发送明文。对方发来加密消息，或者你验证对方之后，加密会恢复。"
encryption.about_awaiting_card:
  en: "Messages to %{name} wait for their key, which comes once they have accepted you and are online. They then go encrypted."
  zh: "发给 %{name} 的消息在等对方的密钥。对方接受你并上线后密钥就会送到，消息随即加密发出。"
encryption.about_key_changed:
  en: "%{name}'s key has changed. That happens when someone sets up Ocean Chat again without a recent backup, but it may also mean that somebody else is writing in their name. Your messages wait until you decide. Compare the new safety number with them in person or on a call."
  zh: "%{name} 的密钥变了。对方没用最近的备份就重装了 Ocean Chat 时会这样，但也可能是有人在冒充。在你决定之前，你的消息不会发出。请当面或在通话中与对方核对新的安全码。"
encryption.key_changed_commands:
  en: "`ocean-chat verify %{who}` shows it, and `--accept-new-key` sends what waits."
  zh: "`ocean-chat verify %{who}` 会显示安全码，加上 `--accept-new-key` 则发出等待中的消息。"
encryption.warn_changed:
  en: "%{name}'s key has changed, and your messages to them wait. See `ocean-chat verify %{who}`."
  zh: "%{name} 的密钥变了，发给对方的消息暂不发出。请运行 `ocean-chat verify %{who}`。"
encryption.warn_old_client:
  en: "%{name}'s client says that it cannot read encrypted messages. Anyone could have written that, so ask them by another way. If they have gone back to an older client, choose “Verify encryption” and then “Send unencrypted”, or run `ocean-chat verify %{who} --allow-clear`."
  zh: "%{name} 的客户端称无法读取加密消息。这句话可能是别人伪造的，请通过其他途径向对方确认。如果对方确实换回了旧客户端，请选择“验证加密”里的“改发明文”，或运行 `ocean-chat verify %{who} --allow-clear`。"
encryption.warn_new_keys:
  en: "This profile has new keys, because its keys.json was missing or replaced. Your contacts will be asked to accept them. If you did not mean that, restore a backup."
  zh: "keys.json 丢失或被替换，此档案已换用新密钥，联系人需要接受你的新密钥。如果这不是你的本意，请恢复备份。"
encryption.was_verified: {en: "You had verified the old key. The new one starts unverified.", zh: "你验证过旧密钥，新密钥需要重新验证。"}
encryption.to_old_key: {en: "may not have arrived: it went to their old key", zh: "可能未送达：发往了对方的旧密钥"}
encryption.held: {en: "It waits in your outbox, so do not send it again.", zh: "消息在发件箱中等待，请不要重复发送。"}
encryption.confirm_command:
  en: "If theirs is the same, run `ocean-chat verify %{who} --confirm`."
  zh: "如果对方的安全码相同，请运行 `ocean-chat verify %{who} --confirm`。"
encryption.safety_number: {en: "Safety number", zh: "安全码"}
encryption.unverified: {en: "unverified: not encrypted, so anyone may have written it", zh: "未经验证：没有加密，可能是别人写的"}
encryption.from_new_key: {en: "unverified: from a new key that you have not accepted", zh: "未经验证：来自你尚未接受的新密钥"}
encryption.unreadable:
  en: "A message arrived damaged, and has been asked for again."
  zh: "一条消息已损坏，已请对方重发。"
encryption.for_other_keys:
  en: "A message was encrypted for keys that are no longer in use. Ask them to write it again."
  zh: "有一条消息是用已停用的密钥加密的，请让对方再写一遍。"
encryption.warn_unreadable: {en: "%{name}: %{what}", zh: "%{name}：%{what}"}
encryption.unconfirmed:
  en: "%{count} messages to %{name}'s old key were never confirmed, and are not sent to the new one. Write again what still matters."
  zh: "发往 %{name} 旧密钥的消息中有 %{count} 条未确认送达，它们不会转发给新密钥。仍然要紧的内容请再写一遍。"
encryption.unconfirmed_one:
  en: "%{count} message to %{name}'s old key was never confirmed, and is not sent to the new one. Write it again if it still matters."
  zh: "发往 %{name} 旧密钥的消息中有 %{count} 条未确认送达，它不会转发给新密钥。如果仍然要紧，请再写一遍。"
encryption.number_differs:
  en: "%{name}'s safety number is no longer the one that you were shown, so nothing was changed. Look at it again, and compare it."
  zh: "%{name} 的安全码已不是你看到的那个，所以没有做任何更改。请重新查看并核对。"
encryption.no_key:
  en: "No key is known for %{name}, so there is nothing to verify yet. Exchange a message with them first."
  zh: "还不知道 %{name} 的密钥，暂时无从验证。请先和对方互发一条消息。"
encryption.accept_first:
  en: "%{name}'s key has changed. Accept the new key first, with --accept-new-key."
  zh: "%{name} 的密钥变了。请先用 --accept-new-key 接受新密钥。"
encryption.no_new_key:
  en: "%{name}'s key has not changed, so there is no new one to accept."
  zh: "%{name} 的密钥没有变，没有需要接受的新密钥。"
encryption.keys_damaged:
  en: "%{path} is damaged, so no mail can be opened or sealed. Your mail waits on the server. Restore a backup, or move that file away to get new keys, which your contacts will be asked to accept."
  zh: "%{path} 已损坏，无法解密或加密消息。你的消息仍在服务器上。请恢复备份；或者移走这个文件以生成新密钥，届时联系人需要接受你的新密钥。"
encryption.card_damaged:
  en: "The stored key of %{address} is damaged, and is being asked for again."
  zh: "保存的 %{address} 的密钥已损坏，正在重新索取。"

encryption.title: {en: "Encryption with %{name}", zh: "与 %{name} 的加密"}
encryption.changed_title: {en: "%{name}'s key has changed", zh: "%{name} 的密钥变了"}
encryption.row: {en: "Encryption", zh: "加密"}
encryption.confirm: {en: "Mark as verified", zh: "标为已验证"}
encryption.accept: {en: "Accept the new key", zh: "接受新密钥"}
encryption.later: {en: "Later", zh: "以后再说"}
encryption.allow_clear: {en: "Send unencrypted", zh: "改发明文"}
encryption.allow_clear_question:
  en: "The server will be able to read what you send to %{name}, and to write in their name. Do this only if they have gone back to a client without encryption."
  zh: "服务器将能读到你发给 %{name} 的消息，也能冒充对方。只有对方改用了不支持加密的客户端时才应这样做。"
action.verify: {en: "Verify encryption: the safety number", zh: "验证加密：查看安全码"}
encryption.verify: {en: "Verify", zh: "验证"}
