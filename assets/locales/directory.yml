yellow_pages.title: { en: "Yellow Pages", zh: "黄页" }
yellow_pages.placeholder: { en: "Search names, tags and descriptions", zh: "搜索名字、标签和简介" }
yellow_pages.fetching: { en: "fetching…", zh: "正在获取…" }
yellow_pages.found: { en: "%{count} found", zh: "找到 %{count} 条" }
yellow_pages.no_match: { en: "Nothing in the directory matches.", zh: "黄页里没有符合的条目。" }
yellow_pages.how_to_add: { en: "Anyone can list any name. To save one: ocean-chat add NAME OPENID", zh: "名字由发布者自己填写，未经核实。要保存为联系人：ocean-chat add 名字 OPENID" }
yellow_pages.saved_as: { en: "saved as %{name}", zh: "已存为 %{name}" }
yellow_pages.you: { en: "you", zh: "我" }
yellow_pages.mine: { en: "My listing", zh: "我的条目" }
yellow_pages.offer: { en: "You are not listed. %{key} lets others find you.", zh: "你还没有登上黄页。按 %{key} 发布，别人就能找到你。" }
yellow_pages.changing: { en: "Waiting for the directory…", zh: "正在等待黄页回复…" }
yellow_pages.is_public: { en: "Everyone on this server can see this, and write to your address.", zh: "这台服务器上的所有人都能看到这些内容，并给你的地址发消息。" }
yellow_pages.name_hint: { en: "What others look for", zh: "别人用来找你的名字" }
yellow_pages.tags_hint: { en: "hotpot, delivery", zh: "火锅, 外卖" }
yellow_pages.description: { en: "About", zh: "简介" }
yellow_pages.description_hint: { en: "Who you are, or what you offer", zh: "你是谁，或提供什么" }
yellow_pages.usual_description: { en: "%{name} on Ocean Chat", zh: "%{name} 的 Ocean Chat 地址" }
yellow_pages.published: { en: "Listed in the directory as %{name}.", zh: "已以“%{name}”登上黄页。" }
yellow_pages.unpublish: { en: "Unpublish", zh: "撤下" }
yellow_pages.unpublish_question: { en: "Remove your entry? Those who have saved your address can still write to you.", zh: "要撤下你的条目吗？已保存你地址的人仍然可以给你发消息。" }
yellow_pages.unpublished: { en: "Removed from the directory.", zh: "已从黄页撤下。" }
yellow_pages.not_listed: { en: "You were not in the directory.", zh: "你本来就不在黄页里。" }
yellow_pages.page_limit: { en: "Stopped early, at the limit of %{pages} pages (%{count} entries). Later entries are found only by a whole tag, which is asked for with each fetch.", zh: "已达到 %{pages} 页的上限（%{count} 条），提前停止。更靠后的条目只能在获取时按完整标签找到。" }
yellow_pages.cut_short: { en: "Stopped early, after %{count} entries: %{cause}", zh: "获取 %{count} 条后提前停止：%{cause}" }
yellow_pages.none: { en: "no directory was found on %{hub}. If it has one, put its address in OCEANBUS_YP_OPENIDS.", zh: "在 %{hub} 上找不到黄页。如果它有黄页，请把地址写入 OCEANBUS_YP_OPENIDS。" }
yellow_pages.silent: { en: "the directory did not answer within %{seconds} seconds, though it may have got the request. Try again later.", zh: "黄页在 %{seconds} 秒内没有回复，但可能已收到请求。请稍后再试。" }
yellow_pages.unsent: { en: "the request to the directory was not sent: %{cause}", zh: "发给黄页的请求未能发出：%{cause}" }
yellow_pages.garbled: { en: "the directory's answer holds no list of entries. Check OCEANBUS_YP_OPENIDS, or try again later.", zh: "黄页的回复里没有条目列表。请检查 OCEANBUS_YP_OPENIDS，或稍后再试。" }
yellow_pages.refused: { en: "the directory refused the request (code %{code}): %{reason}", zh: "黄页拒绝了请求（代码 %{code}）：%{reason}" }
yellow_pages.moderated: { en: "the directory's moderation refused the entry (%{reason}). Reword it and publish again.", zh: "条目未通过黄页审核（%{reason}）。请修改后重新发布。" }
yellow_pages.other_key: { en: "your entry was made with a signing key that this profile does not have any more. Put signing-key.json back from a backup. Without it nobody can change the entry: it lapses 90 days after its last renewal, and you can then publish again.", zh: "你的条目是用一把本账号已经丢失的签名密钥发布的。请从备份恢复 signing-key.json。没有它，谁都无法修改该条目：它会在最后一次续期的 90 天后失效，届时可以重新发布。" }
yellow_pages.other_address: { en: "another program has listed you under another of your addresses, and you may have only one entry. The Node client keeps no signing key, so nobody can remove its entries. It lapses 90 days after it was published; publish again then. To be listed anew today, make a second profile with `ocean-chat --data-dir DIR setup --new`.", zh: "其他程序已用你的另一个地址发布了条目，而每个账号只能有一个条目。Node 客户端不保存签名密钥，所以谁都无法撤下它发布的条目。该条目会在发布 90 天后失效，届时可以重新发布。如果现在就要发布，请用 `ocean-chat --data-dir 目录 setup --new` 另建一个账号。" }
yellow_pages.not_renewed: { en: "Your directory entry was not renewed: %{cause}", zh: "你的黄页条目未能续期：%{cause}" }
yellow_pages.tags_too_long: { en: "the name and tags come to %{length} characters, counting the tag ocean-chat, and the directory takes %{most}. Shorten them.", zh: "名字和标签（含 ocean-chat）共 %{length} 个字符，黄页最多接受 %{most} 个。请缩短一些。" }
yellow_pages.description_too_long: { en: "the description has %{length} characters, and the directory takes %{most}. Shorten it.", zh: "简介有 %{length} 个字符，黄页最多接受 %{most} 个。请缩短一些。" }
yellow_pages.key_damaged: { en: "the signing key in %{path} is damaged. Put a backup in its place: no other key controls your entry. If you are not listed, delete the file.", zh: "%{path} 中的签名密钥已损坏。请用备份替换：只有这把密钥能管理你的条目。如果你不在黄页里，删除该文件即可。" }
yellow_pages.listing_damaged: { en: "%{path} is damaged. Delete it and publish again.", zh: "%{path} 已损坏。请删除它后重新发布。" }

view.directory: { en: "Directory", zh: "黄页" }
place.directory: { en: "In the directory", zh: "黄页" }
action.show_directory: { en: "Search the directory (Yellow Pages)", zh: "搜索黄页" }
action.choose_entry: { en: "Add the entry as a contact, or open their chat", zh: "把条目存为联系人，或打开与对方的聊天" }
action.refresh_directory: { en: "Fetch the directory again", zh: "重新获取黄页" }
action.publish: { en: "Publish or edit my listing", zh: "发布或修改我的黄页条目" }
action.unpublish: { en: "Unpublish my listing", zh: "撤下我的黄页条目" }
hint.show_directory: { en: "directory", zh: "黄页" }
hint.choose_entry: { en: "add or open", zh: "添加或打开" }
hint.refresh_directory: { en: "refresh", zh: "刷新" }
hint.publish: { en: "publish", zh: "发布" }
hint.unpublish: { en: "unpublish", zh: "撤下" }

help.publish.about: { en: "List yourself in the directory, or update your entry", zh: "登上黄页，或更新你的条目" }
help.publish.name: { en: "The name that others look for", zh: "别人用来找你的名字" }
help.publish.tags: { en: "Tags, separated by commas [default: as last published]", zh: "标签，用逗号分隔［默认：沿用上次发布的］" }
help.publish.description: { en: "Who you are, or what you offer [default: as last published]", zh: "你是谁，或提供什么［默认：沿用上次发布的］" }
help.discover.about: { en: "Search the directory", zh: "搜索黄页" }
help.discover.words: { en: "Words to look for in names, tags and descriptions", zh: "要在名字、标签和简介中查找的词" }
help.unpublish.about: { en: "Remove your entry from the directory", zh: "从黄页撤下你的条目" }

demo.shop.name: { en: "海边火锅店", zh: "海边火锅店" }
demo.shop.tags: { en: "hotpot, 餐厅, scripted", zh: "hotpot, 餐厅, 脚本" }
demo.shop.description: { en: "Hotpot by the sea, 11:00 to 22:00. Write to book a table.", zh: "看海吃火锅，11:00 至 22:00 营业，留言即可订位。" }
demo.shop.answer_0: { en: "Welcome! How many of you, and when?", zh: "欢迎光临！请问几位，什么时候来？" }
demo.shop.answer_1: { en: "Noted. A table by the window?", zh: "记下了。给您留靠窗的位子好吗？" }
demo.shop.answer_2: { en: "All set. See you then!", zh: "订好了，到时见！" }
yellow_pages.other_program: { en: "this address already has an entry that another program made. The Node client keeps no signing key, so nobody can change or remove its entries. People can still find you by it, and it lapses 90 days after it was published; publish again then. To be listed anew today, make a second profile with `ocean-chat --data-dir DIR setup --new`.", zh: "这个地址已有一个由其他程序发布的条目。Node 客户端不保存签名密钥，所以谁都无法修改或撤下它发布的条目。别人仍可通过该条目找到你，它会在发布 90 天后失效，届时可以重新发布。如果现在就要发布，请用 `ocean-chat --data-dir 目录 setup --new` 另建一个账号。" }
