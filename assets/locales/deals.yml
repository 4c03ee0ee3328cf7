dealing.unknown: { en: "no deal has the id “%{id}”. See them all with: ocean-chat market deals", zh: "没有编号为“%{id}”的交易。查看全部交易：ocean-chat market deals" }
dealing.ambiguous: { en: "%{count} deals have “%{id}” in their id. Give the whole id:", zh: "有 %{count} 笔交易的编号含有“%{id}”，请写出完整编号：" }
dealing.gone: { en: "that deal no longer exists", zh: "这笔交易已不存在" }
dealing.changed: { en: "the deal has moved since you were shown it (now: %{state}), so nothing was sent. Look at it again", zh: "这笔交易刚有了变化（现在：%{state}），所以什么也没有发送。请重新查看" }
dealing.listing_changed: { en: "“%{title}” has changed since you were shown it, so nothing was sent. Look at it again: ocean-chat market search", zh: "“%{title}”刚有了变化，所以什么也没有发送。请重新查看：ocean-chat market search" }
dealing.own_listing: { en: "that listing is your own. To answer someone, make the offer on their deal", zh: "这是你自己发布的。要答复别人，请在对方的交易里出价" }
dealing.only_the_user: { en: "only the user can take this step in the market. An agent can ask for it with the gateway's market methods", zh: "集市里的这一步只能由用户本人完成。智能体可以通过网关的 market 方法提出请求" }
dealing.failed_message: { en: "a message of this deal could not be sent. Retry or discard it first: ocean-chat outbox", zh: "这笔交易有一条消息没有发出。请先重试或丢弃：ocean-chat outbox" }
dealing.no_such_delivery: { en: "“%{title}” is only delivered %{ways}", zh: "“%{title}”的交付方式只有：%{ways}" }
dealing.enough_deals: { en: "you have opened as many deals with this person as their client takes in a day. Write to them, or try tomorrow", zh: "你今天和对方发起的交易已达上限。可以直接给对方写消息，或明天再试" }
dealing.sold_out: { en: "orders already hold all of “%{title}”. Cancel one of them first", zh: "“%{title}”已全部被订单占用，请先取消其中一单" }
dealing.our_cancel_crossed: { en: "The order for “%{title}” stands: %{name} had already paid or delivered when you cancelled. Talk to them to settle it.", zh: "“%{title}”的订单仍然有效：你取消时，%{name}已经付款或交付。请和对方商量处理。" }
dealing.their_cancel_crossed: { en: "%{name} tried to cancel the order for “%{title}”, but it was already paid or delivered, so it stands. Talk to them to settle it.", zh: "%{name}想取消“%{title}”的订单，但订单已付款或已交付，所以仍然有效。请和对方商量处理。" }
dealing.condition: { en: "Condition: %{text}", zh: "条件：%{text}" }
dealing.refused: { en: "%{line} (changed nothing: %{reason})", zh: "%{line}（未生效：%{reason}）" }

dealing.need.answer: { en: "Answer the offer", zh: "答复出价" }
dealing.need.approval: { en: "An agent asks: %{action}", zh: "智能体请求：%{action}" }
dealing.need.payment_code: { en: "Set your payment code", zh: "设置收款码" }
dealing.need.resend: { en: "Retry or discard the failed message", zh: "重试或丢弃发送失败的消息" }

dealing.did.unknown: { en: "Deal", zh: "交易" }
dealing.did.offer: { en: "Offer", zh: "出价" }
dealing.did.accept: { en: "Offer accepted", zh: "接受出价" }
dealing.did.decline: { en: "Declined", zh: "不成交" }
dealing.did.order: { en: "Order", zh: "订单" }
dealing.did.confirm: { en: "Order confirmed", zh: "已确认订单" }
dealing.did.reject: { en: "Order rejected", zh: "已拒绝订单" }
dealing.did.cancel: { en: "Order cancelled", zh: "已取消订单" }
dealing.did.payment_code: { en: "Payment code", zh: "收款码" }
dealing.did.paid: { en: "Paid", zh: "已付款" }
dealing.did.received: { en: "Payment received", zh: "已收款" }
dealing.did.delivered: { en: "Delivered", zh: "已交付" }
dealing.did.complete: { en: "Order completed", zh: "订单完成" }

dealing.confirms.offer_buyer: { en: "You offer to buy “%{title}” from %{name} for %{price}.", zh: "你向%{name}出价 %{price}，购买“%{title}”。" }
dealing.confirms.offer_seller: { en: "You offer %{name} “%{title}” for %{price}.", zh: "你向%{name}报价 %{price}，提供“%{title}”。" }
dealing.confirms.accept_buyer: { en: "You agree to buy “%{title}” from %{name} for %{price}.", zh: "你同意以 %{price} 向%{name}购买“%{title}”。" }
dealing.confirms.accept_seller: { en: "You agree to sell “%{title}” to %{name} for %{price}.", zh: "你同意以 %{price} 把“%{title}”卖给%{name}。" }
dealing.confirms.decline: { en: "You end the deal with %{name} for “%{title}”, last at %{price}. It cannot be reopened.", zh: "你结束与%{name}关于“%{title}”的交易（最后出价 %{price}），之后不能恢复。" }
dealing.confirms.order: { en: "You send %{name} an order for “%{title}” at %{price}. They have a day to confirm it.", zh: "你向%{name}发出“%{title}”的订单，金额 %{price}。对方有一天时间确认。" }
dealing.confirms.confirm: { en: "You confirm the order: you will buy “%{title}” from %{name} and pay %{price}.", zh: "你确认订单：向%{name}购买“%{title}”，并将支付 %{price}。" }
dealing.confirms.reject: { en: "You reject the order from %{name} for “%{title}” at %{price}. That ends the deal.", zh: "你拒绝%{name}发来的“%{title}”订单（%{price}），交易就此结束。" }
dealing.confirms.cancel: { en: "You cancel the order with %{name} for “%{title}” at %{price}. If they have just paid or delivered, it stands.", zh: "你取消与%{name}的“%{title}”订单（%{price}）。如果对方刚好已付款或已交付，订单仍然有效。" }
dealing.confirms.payment_code: { en: "You send %{name} your payment code, to pay %{price} for “%{title}”.", zh: "你把收款码发给%{name}，用于支付“%{title}”的 %{price}。" }
dealing.confirms.paid: { en: "You declare that you have paid %{name} %{price} for “%{title}”. Ocean Chat moves no money: pay first, in your own app.", zh: "你声明已为“%{title}”向%{name}支付 %{price}。Ocean Chat 不经手钱款，请先在自己的支付应用里付款。" }
dealing.confirms.received: { en: "You declare that %{price} from %{name} for “%{title}” has reached you. Check your own account first.", zh: "你声明已收到%{name}为“%{title}”支付的 %{price}。请先查看自己的账户。" }
dealing.confirms.delivered: { en: "You declare that you have delivered “%{title}” (%{price}) to %{name}.", zh: "你声明已把“%{title}”（%{price}）交付给%{name}。" }
dealing.confirms.complete: { en: "You declare that you have got “%{title}” (%{price}) from %{name}, and close the order for good.", zh: "你声明已收到%{name}的“%{title}”（%{price}），订单就此完成。" }
dealing.confirms.terms: { en: "Terms: %{terms}", zh: "条款：%{terms}" }
dealing.confirms.code: { en: "Their payment code: %{code}", zh: "对方的收款码：%{code}" }
dealing.confirms.outside: { en: "This is outside the limits of your mandate.", zh: "这超出了你的委托底线。" }

mandating.state.running: { en: "running", zh: "进行中" }
mandating.state.revoked: { en: "revoked", zh: "已撤销" }
mandating.state.expired: { en: "expired", zh: "已到期" }
mandating.state.finished: { en: "finished", zh: "已结束" }
mandating.unknown: { en: "no mandate has the id “%{id}”. See them all with: ocean-chat market mandates", zh: "没有编号为“%{id}”的委托。查看全部委托：ocean-chat market mandates" }
mandating.has_stopped: { en: "the mandate %{id} has already stopped (%{state})", zh: "委托 %{id} 已经停止（%{state}）" }
mandating.stale: { en: "the listing or its mandate has changed since you were shown this, so nothing started. Set it up again", zh: "发布的内容或它的委托刚有了变化，所以没有开始。请重新设置" }
mandating.resumed: { en: "The mandate for “%{title}” runs again: it had expired only because the clock jumped ahead. To stop it: ocean-chat market revoke %{id}", zh: "“%{title}”的委托已恢复：它只是因为时钟跳到了未来才到期的。如需停止：ocean-chat market revoke %{id}" }
mandating.summary.seller_own: { en: "Haggle for you with whoever wants to buy:", zh: "替你和所有想买的人议价：" }
mandating.summary.seller_other: { en: "Haggle for you to take this bounty:", zh: "替你议价，接下这个悬赏：" }
mandating.summary.buyer_own: { en: "Haggle for you with whoever takes your bounty:", zh: "替你和所有来接悬赏的人议价：" }
mandating.summary.buyer_other: { en: "Haggle for you to buy one item, from:", zh: "替你议价，从下面买一件：" }
mandating.summary.opening: { en: "Opens at: %{terms}", zh: "开价：%{terms}" }
mandating.summary.limits: { en: "Limits, never sent: %{limits}", zh: "底线（不会发出）：%{limits}" }
mandating.summary.priority: { en: "Matters most: %{order}", zh: "优先顺序：%{order}" }
mandating.summary.until: { en: "Runs until: %{time}", zh: "截止时间：%{time}" }
mandating.summary.until_revoked: { en: "Runs until: you revoke it, or the deals are done", zh: "截止时间：直到你撤销或交易结束" }
mandating.summary.past_listed_price: { en: "Your limit is past the listed price, so even someone who offers that price is turned away.", zh: "你的底线超出了标价，按标价出价的人也会被拒绝。" }
mandating.summary.keeps_to_listed_buyer: { en: "It never goes above the listed price.", zh: "它不会高于标价。" }
mandating.summary.keeps_to_listed_seller: { en: "It never goes below the listed reward.", zh: "它不会低于悬赏金额。" }
mandating.summary.defaults: { en: "Anything beyond a default is left to you.", zh: "超出默认范围的条款会交给你决定。" }
mandating.summary.no_payment_code: { en: "You have no payment code yet. Until you set one, buyers cannot pay, and the default is that contacts pay first too.", zh: "你还没有设置收款码。设置之前买家无法付款，联系人也默认先付款。" }
mandating.summary.under_way: { en: "Deals under way that it takes over: %{count}. It goes on from your last offer in each, which can still be accepted.", zh: "它将接手 %{count} 笔进行中的交易，从你上一次的报价继续；那个报价仍可能被对方接受。" }
mandating.summary.replaces: { en: "This takes the place of the terms of mandate %{id}.", zh: "这将取代委托 %{id} 原有的条件。" }
mandating.summary.powers_seller: { en: "Inside these limits it accepts and sends the order without asking. Only you declare a payment or a delivery.", zh: "在底线之内，它会直接接受并发出订单。收款和交付只能由你本人确认。" }
mandating.summary.powers_buyer: { en: "Inside these limits it accepts without asking. Only you confirm the order and pay.", zh: "在底线之内，它会直接接受。确认订单和付款只能由你本人完成。" }

market_report.nothing_runs: { en: "No mandate is running.", zh: "没有进行中的委托。" }
market_report.seller: { en: "Selling “%{title}”: enquiries %{enquiries}, open %{open}, won %{won}, lost %{lost}", zh: "出售“%{title}”：询价 %{enquiries}，在谈 %{open}，成交 %{won}，未成 %{lost}" }
market_report.buyer: { en: "Buying “%{title}”: the best offer is %{best}; %{left} left", zh: "求购“%{title}”：目前最好的报价是 %{best}；还剩 %{left}" }
market_report.buyer_waiting: { en: "Buying “%{title}”: no offer yet; %{left} left", zh: "求购“%{title}”：还没有报价；还剩 %{left}" }
market_report.question: { en: "Does a summary every %{span} suit you? Answer in the Market view, or set report_minutes under [market] in config.toml.", zh: "每 %{span}汇报一次合适吗？可以在集市页面里回答，或在 config.toml 的 [market] 下设置 report_minutes。" }
market_report.minutes: { en: "%{number} min", zh: "%{number} 分钟" }
market_report.hours: { en: "%{number} hours", zh: "%{number} 小时" }
market_report.days: { en: "%{number} days", zh: "%{number} 天" }
market_report.source: { en: "Market", zh: "集市" }
dealing.confirms.without: { en: "Without your hard condition: %{text}", zh: "缺少你的硬性条件：%{text}" }
mandating.summary.conditions: { en: "Never agrees without, and tells them so: %{conditions}", zh: "硬性条件（会告知对方，绝不让步）：%{conditions}" }
mandating.summary.grants: { en: "You promise what their listing asks: %{conditions}", zh: "你承诺满足对方的条件：%{conditions}" }
mandating.summary.inside_range: { en: "Your limit is inside the listed range, so some prices in it are turned away.", zh: "你的底线在标价区间之内，区间里的一部分出价会被拒绝。" }
trade.price_or_range: { en: "give either priceCents or priceRange", zh: "priceCents 和 priceRange 必须且只能给出一个" }
