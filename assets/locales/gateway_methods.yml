paging.bad_limit: { en: "limit must be from 1 to %{most}. Ask for the rest in further pages.", zh: "limit 须在 1 到 %{most} 之间。其余内容请分页获取。" }
people.name_is_address: { en: "a name cannot be an address. Give the address as openId, and a name beside it.", zh: "名字不能是地址。请把地址填在 openId 中，并另外给出名字。" }
people.address_has_owner: { en: "that address belongs to %{name}. Use that contact, or ask the user to change it.", zh: "该地址属于 %{name}。请使用这位联系人，或请用户来修改。" }
people.too_many_items: { en: "a contact's list takes at most %{most} items. Give fewer.", zh: "联系人的每个列表最多 %{most} 项。请减少一些。" }
foreign.deliver: { en: "a message here always goes to the other person, so nothing was sent. Leave this out to send it", zh: "这里的消息总会发给对方，因此未发出。要发送请去掉此项" }
foreign.channel: { en: "this gateway has only the channel `oceanbus`, so nothing was sent", zh: "此网关只有 `oceanbus` 这一个渠道，消息未发出" }
foreign.account: { en: "this gateway has only the account `default`, so nothing was sent", zh: "此网关只有 `default` 这一个账号，消息未发出" }
foreign.unsupported: { en: "Ocean Chat cannot honour this, so nothing was done. Leave it out", zh: "Ocean Chat 无法满足此项，因此未做任何操作。请去掉它" }
