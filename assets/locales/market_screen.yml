view.market: { en: "Market", zh: "集市" }
place.market: { en: "In the Market", zh: "集市" }
place.market_search: { en: "While searching the Market", zh: "搜索集市时" }
action.show_market: { en: "Market: sell, buy and haggle", zh: "集市：买卖和议价的市场" }
action.sell: { en: "Sell something", zh: "卖东西" }
action.buy: { en: "Buy something", zh: "买东西" }
action.post_wanted: { en: "Post a bounty for something wanted", zh: "发布求购悬赏" }
action.choose_in_market: { en: "Open the selected row", zh: "打开选中的一项" }
action.haggle: { en: "Let my client haggle: start a mandate", zh: "委托客户端替我议价" }
action.offer_by_hand: { en: "Make an offer on this listing myself", zh: "自己对这条信息出价" }
action.shortlist: { en: "Add to or drop from the shortlist, of which one is bought", zh: "加入或移出备选（多选一）" }
action.next_listing_kind: { en: "Show everything, offers or bounties", zh: "切换全部、在售、悬赏" }
action.refresh_market: { en: "Fetch the market's listings again", zh: "刷新集市" }
action.unlist: { en: "Take the listing down", zh: "下架" }
action.change_mandate: { en: "Change the mandate", zh: "修改委托" }
action.revoke_mandate: { en: "Revoke the mandate", zh: "撤销委托" }
action.decide_on_deal: { en: "Take the selected deal's next step", zh: "处理选中的交易" }
action.set_payment_code: { en: "Set my payment code", zh: "设置收款码" }
hint.sell: { en: "sell", zh: "卖" }
hint.buy: { en: "buy", zh: "买" }
hint.post_wanted: { en: "bounty", zh: "悬赏" }
hint.choose_in_market: { en: "open", zh: "打开" }
hint.haggle: { en: "haggle for me", zh: "委托议价" }
hint.shortlist: { en: "shortlist", zh: "备选" }
hint.next_listing_kind: { en: "kind", zh: "类别" }
hint.refresh_market: { en: "refresh", zh: "刷新" }
hint.unlist: { en: "take down", zh: "下架" }
hint.change_mandate: { en: "change", zh: "修改" }
hint.revoke_mandate: { en: "revoke", zh: "撤销" }
hint.decide_on_deal: { en: "decide", zh: "处理" }

bazaar.welcome: { en: "You set the limits, and your client does the haggling.", zh: "你定好底线，客户端替你讨价还价。" }
bazaar.no_money: { en: "Nothing is published, ordered or paid without you, and no money passes through Ocean Chat.", zh: "发布、下单、付款都要你确认。Ocean Chat 不经手钱款。" }
bazaar.way_sell: { en: "List a thing or a service, and name your price", zh: "发布物品或服务，定个价" }
bazaar.way_buy: { en: "Search what others offer, and say the most you would pay", zh: "搜搜别人在卖什么，定好最多出多少" }
bazaar.look_around: { en: "Look around", zh: "随便逛逛" }
bazaar.way_look: { en: "See what is for sale, and what people are asking for", zh: "看看有什么在售，有哪些悬赏" }
bazaar.tab_browse: { en: "Browse", zh: "逛逛" }
bazaar.tab_deals: { en: "Deals", zh: "交易" }
bazaar.tab_listings: { en: "My listings", zh: "我发布的" }
bazaar.tab_mandates: { en: "Mandates", zh: "委托" }
bazaar.tab_report: { en: "Report", zh: "汇报" }
bazaar.everything: { en: "everything", zh: "全部" }
bazaar.offers: { en: "for sale", zh: "在售" }
bazaar.bounties: { en: "bounties", zh: "悬赏" }
bazaar.search_everything: { en: "Search offers and bounties", zh: "搜索在售和悬赏" }
bazaar.search_offers: { en: "What would you like to buy?", zh: "想买点什么？" }
bazaar.search_bounties: { en: "What could you do or provide?", zh: "你能提供什么？" }
bazaar.fetching: { en: "Fetching the listings…", zh: "正在获取集市信息…" }
bazaar.none_known: { en: "Nothing to show yet", zh: "暂时没有可显示的内容" }
bazaar.try_again: { en: "%{key} tries again.", zh: "按 %{key} 重试。" }
bazaar.none_listed: { en: "Nothing is listed here yet", zh: "这里还没有人发布" }
bazaar.be_first: { en: "%{key} sells something of yours.", zh: "按 %{key} 卖点东西。" }
bazaar.none_found: { en: "Nothing matches", zh: "没有找到" }
bazaar.other_words: { en: "Try fewer or other words. %{key} fetches the latest.", zh: "换个说法或少写几个词试试。按 %{key} 刷新。" }
bazaar.suggest_wanted: { en: "Several searches have found nothing. Let sellers come to you: %{key} posts a bounty for it.", zh: "搜了几次都没找到？按 %{key} 发布悬赏，让卖家来找你。" }
bazaar.no_deals: { en: "No deals yet", zh: "还没有交易" }
bazaar.no_deals_advice: { en: "A deal starts with an offer, yours or somebody else's. %{key} finds something to buy.", zh: "你或别人出价后，交易就会出现在这里。按 %{key} 去买东西。" }
bazaar.no_mandates: { en: "No mandates yet", zh: "还没有委托" }
bazaar.no_mandates_advice: { en: "A mandate lets your client haggle within your limits. Start one from a listing: %{key} finds something to buy.", zh: "委托就是让客户端在你的底线之内替你议价。选中一条信息即可委托，按 %{key} 去买东西。" }
bazaar.see_all: { en: "%{key} for more", zh: "%{key} 查看更多" }
bazaar.price: { en: "Price", zh: "价格" }
bazaar.reward: { en: "Reward", zh: "赏金" }
bazaar.delivery: { en: "Delivery", zh: "交付" }
bazaar.region: { en: "Region", zh: "地区" }
bazaar.quantity: { en: "Quantity", zh: "数量" }
bazaar.unlimited: { en: "unlimited", zh: "不限" }
bazaar.from: { en: "From", zh: "发布者" }
bazaar.you: { en: "you", zh: "你" }
bazaar.only_the_line: { en: "The description comes from its owner's client, when that is online.", zh: "详细描述由发布者的客户端提供，对方在线时才能看到。" }
bazaar.shortlisted: { en: "Number %{place} on your shortlist of %{total}, best first. A mandate buys just one.", zh: "备选第 %{place} 位，共 %{total} 件，越靠前越中意。委托只会买其中一件。" }
bazaar.haggling: { en: "haggling for you", zh: "委托议价中" }
bazaar.by_hand: { en: "you answer offers", zh: "由你自己回复" }
bazaar.no_mandate: { en: "You answer each offer yourself. %{key} lets your client haggle within your limits.", zh: "每次出价都由你自己回复。按 %{key} 可以委托客户端在底线之内议价。" }
bazaar.more_people: { en: "and %{count} more under Deals", zh: "还有 %{count} 人，见「交易」" }
bazaar.until_revoked: { en: "you revoke it", zh: "直到你撤销" }
bazaar.how_to_post: { en: "Anyone on this server can find what you list, and make you an offer. To ask for something instead, %{key} posts a bounty.", zh: "发布之后，这个服务器上的人都能搜到并向你出价。想求购的话，按 %{key} 发布悬赏。" }
bazaar.new_listing: { en: "A thing or a service", zh: "物品或服务" }
bazaar.payment_code: { en: "Payment code", zh: "收款码" }
bazaar.no_code: { en: "not set", zh: "未设置" }
bazaar.selling: { en: "selling", zh: "卖出" }
bazaar.buying: { en: "buying", zh: "买入" }
bazaar.haggle_button: { en: "Haggle for me", zh: "替我议价" }
bazaar.haggle_for_one: { en: "Haggle for one of %{total}", zh: "%{total} 选一，替我议价" }
bazaar.offer_button: { en: "Make an offer", zh: "自己出价" }
bazaar.message_button: { en: "Message", zh: "发消息" }
bazaar.close_button: { en: "Close", zh: "关闭" }

posting.form_offer: { en: "Sell something", zh: "卖东西" }
posting.form_wanted: { en: "Post a bounty", zh: "发布悬赏" }
posting.introduction: { en: "You will see all of it before it is published.", zh: "发布之前会让你再确认一遍。" }
posting.title: { en: "Title", zh: "标题" }
posting.title_offer: { en: "What are you selling?", zh: "卖什么？" }
posting.title_wanted: { en: "What do you need?", zh: "需要什么？" }
posting.description: { en: "Description", zh: "描述" }
posting.description_offer: { en: "Its condition, and what comes with it", zh: "成色如何，包含什么" }
posting.description_wanted: { en: "What would do, and what would not", zh: "具体有什么要求" }
posting.price_hint: { en: "80 or 79.50", zh: "如 80 或 79.50" }
posting.region_hint: { en: "For meeting in person: a district", zh: "当面交付时填写，写到区即可" }
posting.currency: { en: "Currency", zh: "币种" }
posting.bad_quantity: { en: "the quantity must be a whole number, or empty for unlimited", zh: "数量要填整数，不限则留空" }
posting.review: { en: "review", zh: "下一步" }
posting.back: { en: "Back to the form", zh: "返回修改" }
posting.question_offer: { en: "Publish this offer?", zh: "发布这条出售信息？" }
posting.question_wanted: { en: "Publish this bounty?", zh: "发布这条悬赏？" }
posting.publish: { en: "Publish", zh: "发布" }
posting.updating: { en: "Publishing…", zh: "正在发布…" }
posting.published: { en: "Published.", zh: "已发布。" }
posting.published_next: { en: "Published. %{key} lets your client haggle for you.", zh: "已发布。按 %{key} 可以委托客户端替你议价。" }
posting.unlist_question: { en: "Take “%{title}” off the market? Orders that were already made still stand.", zh: "要下架「%{title}」吗？已有的订单仍然有效。" }
posting.keep: { en: "Keep it", zh: "保留" }
posting.unlist: { en: "Take it down", zh: "下架" }
posting.unlisted: { en: "Taken down.", zh: "已下架。" }
posting.code: { en: "Code", zh: "收款码" }
posting.code_hint: { en: "Its link, or the path of a picture of it", zh: "收款链接，或收款码图片的路径" }
posting.code_introduction: { en: "When payment is due, the buyer gets this as a QR code to scan. The money goes straight from them to you.", zh: "该付款时，买家会看到这个二维码，扫码直接付给你。" }
posting.save: { en: "save", zh: "保存" }
posting.code_saved: { en: "Buyers will pay to %{code}", zh: "买家将付款到 %{code}" }

haggle.new: { en: "Haggle for me", zh: "委托议价" }
haggle.introduction: { en: "%{listings}. Your limits never leave this machine.", zh: "%{listings}。你的底线只保存在本机。" }
haggle.limit_buyer: { en: "Pay at most", zh: "最多出" }
haggle.limit_seller: { en: "Take at least", zh: "最低卖" }
haggle.suggestion: { en: "Suggested: %{limit}. %{count} similar listings ask %{lowest} to %{highest}.", zh: "建议 %{limit}。%{count} 条同类信息标价 %{lowest} 到 %{highest}。" }
haggle.suggestion_one: { en: "Suggested: %{limit}. A similar listing asks %{lowest}.", zh: "建议 %{limit}。一条同类信息标价 %{lowest}。" }
haggle.opening: { en: "Open at", zh: "开价" }
haggle.opening_hint: { en: "Leave it to the client", zh: "留空则由客户端决定" }
haggle.days: { en: "Days", zh: "天数" }
haggle.days_buyer: { en: "The longest you would wait", zh: "最多能等几天，可留空" }
haggle.days_seller: { en: "The least you need to deliver", zh: "交付至少要几天，可留空" }
haggle.payment: { en: "Payment", zh: "付款" }
haggle.usual_payment_buyer: { en: "either", zh: "都行" }
haggle.usual_payment_seller: { en: "default", zh: "默认" }
haggle.priority: { en: "Matters most", zh: "最看重" }
haggle.until: { en: "Until", zh: "截止" }
haggle.until_buyer: { en: "Friday 6pm, in 3 hours", zh: "如：周五下午6点、3小时后" }
haggle.until_seller: { en: "Until you revoke it", zh: "留空则直到你撤销" }
haggle.question: { en: "Start this mandate?", zh: "开始这项委托？" }
haggle.change_question: { en: "Change the mandate to this?", zh: "把委托改成这样？" }
haggle.start: { en: "Start haggling", zh: "开始议价" }
haggle.change: { en: "Change it", zh: "确认修改" }
haggle.started: { en: "Your client haggles whenever Ocean Chat is running.", zh: "只要 Ocean Chat 开着，客户端就会替你议价。" }
haggle.changed: { en: "The mandate is changed.", zh: "委托已修改。" }
haggle.revoke_question: { en: "Stop haggling over “%{title}”? It stops at once, and its open deals are then yours to answer.", zh: "不再为「%{title}」自动议价？撤销立即生效，进行中的交易改由你自己回复。" }
haggle.revoke: { en: "Revoke it", zh: "撤销" }
haggle.revoked: { en: "The mandate is revoked.", zh: "委托已撤销。" }
haggle.limits: { en: "Limits", zh: "底线" }

bazaar.never: { en: "never", zh: "不汇报" }
bazaar.every_hours: { en: "every %{count} hours", zh: "每 %{count} 小时" }
bazaar.every_hours_one: { en: "every hour", zh: "每小时" }
bazaar.every_minutes: { en: "every %{number} minutes", zh: "每 %{number} 分钟" }
bazaar.rhythm: { en: "Summaries while a mandate runs: %{rhythm}. %{key} changes that.", zh: "委托期间的汇报频率：%{rhythm}。按 %{key} 修改。" }
bazaar.rhythm_question: { en: "Does a summary %{rhythm} suit you? %{key} answers.", zh: "%{rhythm}汇报一次，合适吗？按 %{key} 回答。" }
bazaar.how_often: { en: "How often would you like a summary?", zh: "多久汇报一次？" }
bazaar.rhythm_set: { en: "Summaries: %{rhythm}.", zh: "汇报频率：%{rhythm}。" }
bazaar.rhythm_in_settings: { en: "report_minutes under [market] in your settings decides this. Change it there.", zh: "汇报频率由设置文件中 [market] 下的 report_minutes 决定，请在那里修改。" }
bazaar.reported: { en: "%{summary}  %{key} shows the report.", zh: "%{summary}  按 %{key} 查看汇报。" }
bazaar.reported_question: { en: "%{summary}  Does this rhythm of reports suit you? %{key} shows the report.", zh: "%{summary}  这个汇报频率合适吗？按 %{key} 查看汇报。" }
bazaar.unread_words: { en: "They have written to you. %{key} opens the conversation.", zh: "对方给你留了言，按 %{key} 打开对话。" }
bazaar.must_have: { en: "Must have", zh: "硬性条件" }
haggle.also_needs: { en: "Insists on", zh: "委托要求" }
posting.range_hint: { en: "80, 79.50 or 80-100", zh: "如 80、79.50 或 80-100" }
posting.conditions_hint: { en: "an invoice; a warranty", zh: "如：有发票；有保修" }
