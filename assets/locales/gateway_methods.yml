paging.bad_limit: { en: "limit must be from 1 to %{most}. Ask for the rest in further pages.", zh: "limit 须在 1 到 %{most} 之间。其余内容请分页获取。" }
people.name_is_address: { en: "a name cannot be an address. Give the address as openId, and a name beside it.", zh: "名字不能是地址。请把地址填在 openId 中，并另外给出名字。" }
people.address_has_owner: { en: "that address belongs to %{name}. Use that contact, or ask the user to change it.", zh: "该地址属于 %{name}。请使用这位联系人，或请用户来修改。" }
people.too_many_items: { en: "a contact's list takes at most %{most} items. Give fewer.", zh: "联系人的每个列表最多 %{most} 项。请减少一些。" }
