deal_fault.not_a_price: { en: "that is not a price: write an amount such as 80 or 79.50", zh: "这不是价格：请写成 80 或 79.50 这样的金额" }
deal_fault.negative_price: { en: "a price cannot be negative", zh: "价格不能是负数" }
deal_fault.fractional_cent: { en: "a price cannot hold a fraction of a cent", zh: "价格最多精确到分" }
deal_fault.price_too_large: { en: "the price is too large: the most is %{most}", zh: "价格太大：最多 %{most}" }
deal_fault.not_a_currency: { en: "a currency is three letters, such as CNY", zh: "币种应为三个字母，如 CNY" }
deal_fault.other_currency: { en: "the currency must be %{expected}, not %{found}", zh: "币种应为 %{expected}，而不是 %{found}" }
deal_fault.bad_days: { en: "the days must be a whole number from 0 to %{most}", zh: "天数应为 0 到 %{most} 的整数" }
deal_fault.bad_field: { en: "`%{field}` is missing or not valid", zh: "`%{field}` 缺失或无效" }
deal_fault.too_long: { en: "`%{field}` is too long: the most is %{most} characters", zh: "`%{field}` 太长：最多 %{most} 个字符" }
deal_fault.too_many_conditions: { en: "an offer has %{most} conditions at most", zh: "一次出价最多附带 %{most} 个条件" }
deal_fault.unknown_action: { en: "the action is not one that a deal has", zh: "交易中没有这种操作" }

deal_refusal.no_such_deal: { en: "there is no such deal, and only an offer can open one", zh: "没有这笔交易，只有出价才能发起交易" }
deal_refusal.no_such_listing: { en: "there is no such listing", zh: "没有这条发布" }
deal_refusal.third_party: { en: "that deal is with somebody else", zh: "这是与别人的交易" }
deal_refusal.other_listing: { en: "the deal is about another listing", zh: "这笔交易对应的是另一条发布" }
deal_refusal.wrong_role: { en: "“%{action}” is a step for the %{role}", zh: "只有%{role}才能“%{action}”" }
deal_refusal.out_of_order: { en: "“%{action}” is out of order: the deal's state is “%{state}”", zh: "顺序不对：交易状态是“%{state}”，现在不能“%{action}”" }
deal_refusal.replayed: { en: "it repeats a step that was already taken", zh: "这一步已经做过，属于重复" }
deal_refusal.wrong_round: { en: "it is for round %{found}, but the next round is %{expected}", zh: "它标的是第 %{found} 轮，而下一轮是第 %{expected} 轮" }
deal_refusal.too_many_rounds: { en: "a deal has %{most} rounds at most: the last offer can only be accepted or declined", zh: "一笔交易最多 %{most} 轮：最后的出价只能接受或谢绝" }
deal_refusal.too_many_codes: { en: "the payment code has been changed too often", zh: "收款码更换次数过多" }
deal_refusal.too_many_deals: { en: "this person has opened too many deals", zh: "此人发起的交易过多" }
deal_refusal.nothing_to_accept: { en: "no such offer from the other side is waiting for an answer", zh: "没有这样一个等待答复的对方出价" }
deal_refusal.not_as_offered: { en: "the accepted terms are not the ones that were offered", zh: "接受的条款与出价不一致" }
deal_refusal.not_as_agreed: { en: "the order's terms are not the agreed ones", zh: "订单条款与谈妥的不一致" }
deal_refusal.too_late_to_cancel: { en: "it is too late to cancel: the order is already paid or delivered, so it stands", zh: "已经付款或交付，来不及取消，订单仍然有效" }
deal_refusal.ended: { en: "the deal has ended (%{state})", zh: "交易已结束（%{state}）" }

deal_delivery.online: { en: "online", zh: "线上" }
deal_delivery.offline: { en: "in person", zh: "当面" }
deal_delivery.mail: { en: "by mail", zh: "邮寄" }
deal_payment.before: { en: "pay first", zh: "先付款" }
deal_payment.after: { en: "pay after delivery", zh: "交付后付款" }
deal_role.buyer: { en: "buyer", zh: "买家" }
deal_role.seller: { en: "seller", zh: "卖家" }
deal_term.price: { en: "price", zh: "价格" }
deal_term.days: { en: "days", zh: "交期" }
deal_term.delivery: { en: "delivery", zh: "交付方式" }
deal_term.payment: { en: "payment", zh: "付款时间" }
deal_term.in_days: { en: "%{count} days", zh: "%{count} 天" }
deal_term.in_days_one: { en: "%{count} day", zh: "%{count} 天" }

deal_state.negotiating: { en: "negotiating", zh: "议价中" }
deal_state.needs_you: { en: "needs you", zh: "等你决定" }
deal_state.agreed: { en: "agreed", zh: "已谈妥" }
deal_state.failed: { en: "no deal", zh: "未谈成" }
deal_state.ordered: { en: "ordered", zh: "订单待确认" }
deal_state.confirmed: { en: "confirmed", zh: "订单已确认" }
deal_state.rejected: { en: "rejected", zh: "订单被拒绝" }
deal_state.cancelled: { en: "cancelled", zh: "已取消" }
deal_state.paid: { en: "paid", zh: "已付款" }
deal_state.received: { en: "payment received", zh: "已收款" }
deal_state.delivered: { en: "delivered", zh: "已交付" }
deal_state.completed: { en: "completed", zh: "已完成" }

deal_action.offer: { en: "Make an offer", zh: "出价" }
deal_action.accept: { en: "Accept the offer", zh: "接受出价" }
deal_action.decline: { en: "Decline", zh: "谢绝" }
deal_action.order: { en: "Send the order", zh: "发出订单" }
deal_action.confirm: { en: "Confirm the order", zh: "确认订单" }
deal_action.reject: { en: "Reject the order", zh: "拒绝订单" }
deal_action.cancel: { en: "Cancel the order", zh: "取消订单" }
deal_action.payment_code: { en: "Send the payment code", zh: "发送收款码" }
deal_action.paid: { en: "Mark as paid", zh: "确认已付款" }
deal_action.received: { en: "Mark the payment as received", zh: "确认已收款" }
deal_action.delivered: { en: "Mark as delivered", zh: "确认已交付" }
deal_action.complete: { en: "Complete the order", zh: "完成订单" }

deal_ending.sold_out: { en: "sold out", zh: "已售罄" }
deal_ending.taken: { en: "already taken", zh: "已有人接单" }
deal_ending.unlisted: { en: "no longer listed", zh: "已下架" }
deal_ending.lapsed: { en: "not confirmed within a day", zh: "一天内未确认" }
deal_ending.bought_elsewhere: { en: "bought elsewhere", zh: "已在别处成交" }

deal_why.opening: { en: "Opened with your opening terms", zh: "按你的开价条件出价" }
deal_why.first_step: { en: "Took the first step, on %{term}, to see if they follow", zh: "先在%{term}上让一步，看对方是否跟进" }
deal_why.gave_way: { en: "They moved, so gave way on %{term}", zh: "对方让步了，于是在%{term}上让一步" }
deal_why.they_did_not_move: { en: "They did not really move, so asked once more and gave nothing", zh: "对方没有实质让步，原样再问一次" }
deal_why.resumed: { en: "Went on from where the last deal with them stood", zh: "接着上一笔交易的进度继续谈" }
deal_why.too_far_off: { en: "Gave nothing: their offer is far outside your range", zh: "未让步：对方的出价离你的范围太远" }
deal_why.came_within_reach: { en: "They did not move, so tried once with a price that they can take seriously", zh: "对方没有让步，于是换一个更有诚意的价格再试一次" }
deal_why.closing_offer: { en: "They stopped just outside your limits, so made a last offer", zh: "对方停在离你的底线很近的地方，于是最后再出一次价" }
deal_why.tried_before: { en: "Declined: they have tried before, and someone who comes back has to offer more", zh: "已谢绝：对方之前已经试过，再来就得给出更好的价格" }
deal_why.beyond_defaults: { en: "Left to you: the days, the payment or the price go beyond the mandate's defaults", zh: "交给你决定：交期、付款时间或价格超出了委托的默认范围" }
deal_why.no_room_left: { en: "Held firm: giving more would give your limits away", zh: "不再让步：再让就会暴露你的底线" }
deal_why.as_good_as_ours: { en: "Accepted: it is as good as what we asked", zh: "已接受：不比我方的要求差" }
deal_why.little_left_to_gain: { en: "Accepted: inside your limits, with little left to gain", zh: "已接受：在底线之内，再谈也所得无几" }
deal_why.their_last_word: { en: "Accepted: inside your limits, and they have stopped moving", zh: "已接受：在底线之内，对方不再让步" }
deal_why.stopped_outside_limits: { en: "Declined: they stopped moving outside your limits", zh: "已谢绝：对方不再让步，且超出你的底线" }
deal_why.last_rounds_inside: { en: "Accepted: inside your limits, and the rounds are running out", zh: "已接受：在底线之内，轮数快用完了" }
deal_why.last_rounds_outside: { en: "Declined: still outside your limits, and the rounds are running out", zh: "已谢绝：仍超出你的底线，轮数快用完了" }
deal_why.no_common_delivery: { en: "The listing has no way of delivery that you allow", zh: "这条发布没有你允许的交付方式" }
deal_why.new_condition: { en: "Agreed to nothing: their conditions are for you to decide", zh: "未作任何承诺：对方的附加条件需要你决定" }
deal_why.agreed_within_limits: { en: "Sent the order: the agreed terms are inside your limits", zh: "已发出订单：谈妥的条款在底线之内" }
deal_why.agreed_outside_limits: { en: "The agreed terms are outside your limits, so the order is up to you", zh: "谈妥的条款超出你的底线，是否发出订单由你决定" }
deal_why.sold_out: { en: "Declined: orders have taken all that was listed", zh: "已谢绝：数量已被订单占满" }
deal_why.unlisted: { en: "Declined: the listing has been taken down", zh: "已谢绝：这条发布已下架" }
deal_why.bought_elsewhere: { en: "Declined: you are buying another one", zh: "已谢绝：你已选定另一家" }
deal_why.lapsed: { en: "Cancelled: the order was not confirmed within a day", zh: "已取消：订单一天内未确认" }
deal_why.payment_is_due: { en: "Sent your payment code: payment is due", zh: "到了付款环节，已发送你的收款码" }
deal_why.mandate_expired: { en: "The mandate has expired", zh: "委托已到期" }
deal_why.nothing_to_answer: { en: "There is nothing to answer", zh: "没有需要答复的内容" }

deal_listing.kind_offer: { en: "for sale", zh: "出售" }
deal_listing.kind_wanted: { en: "wanted", zh: "求购" }
deal_listing.no_title: { en: "a listing needs a title", zh: "请填写标题" }
deal_listing.long_title: { en: "the title is too long: the most is %{most} characters", zh: "标题太长：最多 %{most} 个字符" }
deal_listing.long_description: { en: "the description is too long: the most is %{most} characters", zh: "描述太长：最多 %{most} 个字符" }
deal_listing.long_region: { en: "the region is too long: name a district in %{most} characters at most", zh: "地区太长：写到区县即可，最多 %{most} 个字符" }
deal_listing.no_delivery: { en: "a listing needs a way of delivery: online, offline or mail", zh: "请至少选一种交付方式：online（线上）、offline（当面）或 mail（邮寄）" }
deal_listing.bad_quantity: { en: "the quantity must be from 1 to %{most}, or unlimited", zh: "数量应为 1 到 %{most}，或不限" }
deal_listing.no_region: { en: "delivery in person (offline) needs a region, such as a district", zh: "当面交付（offline）需要填写地区，如某个区县" }
deal_listing.exact_region: { en: "the region looks like an address, and anyone can read it: name only the district", zh: "地区看起来是详细地址，而所有人都能看到：写到区县即可" }

deal_limit.price_buyer: { en: "at most %{price}", zh: "最高 %{price}" }
deal_limit.price_seller: { en: "at least %{price}", zh: "最低 %{price}" }
deal_limit.days_buyer: { en: "within %{count} days", zh: "最多等 %{count} 天" }
deal_limit.days_buyer_one: { en: "within %{count} day", zh: "最多等 %{count} 天" }
deal_limit.days_seller: { en: "at least %{count} days", zh: "至少需要 %{count} 天" }
deal_limit.days_seller_one: { en: "at least %{count} day", zh: "至少需要 %{count} 天" }
deal_limit.listed_price: { en: "the listed price", zh: "按标价" }
deal_limit.default: { en: "%{limit} (default)", zh: "%{limit}（默认）" }
deal_limit.payment_seller: { en: "strangers pay first", zh: "陌生人先付款" }
deal_limit.any_delivery: { en: "any listed delivery", zh: "交付方式不限" }
deal_limit.payment_buyer: { en: "pay first or after", zh: "先付后付均可" }

deal_mandate.no_listing: { en: "a mandate needs a listing", zh: "委托需要指定一条发布" }
deal_mandate.too_many: { en: "a mandate holds %{most} listings at most", zh: "一份委托最多包含 %{most} 条发布" }
deal_mandate.only_one: { en: "only a mandate to buy from other people can hold several listings: make one for each", zh: "只有向别人购买的委托才能包含多条发布：请分别委托" }
deal_mandate.no_deadline: { en: "a buyer's mandate needs a deadline: say until when it may buy (--until)", zh: "买家的委托必须有截止时间：请说明到何时为止（--until）" }
deal_mandate.past_deadline: { en: "the deadline has already passed: give a later one", zh: "截止时间已过：请给一个更晚的时间" }
deal_mandate.opening_buyer: { en: "the opening price is above the most that you would pay: open lower", zh: "开价高于你的最高价：请开低一些" }
deal_mandate.opening_seller: { en: "the opening price is below the least that you would take: open higher", zh: "开价低于你的最低价：请开高一些" }
deal_mandate.opening_days: { en: "the opening number of days is outside your limit", zh: "开出的天数超出了你的底线" }
deal_mandate.no_delivery: { en: "“%{title}” is only delivered %{ways}: allow that, or leave it out", zh: "“%{title}”只支持%{ways}交付：请允许这种方式，或不选这条发布" }
deal_fault.backwards_range: { en: "a range starts with its lower price, as in 400-600", zh: "价格区间应先写低价，例如 400-600" }
deal_listing.bad_conditions: { en: "give at most %{most} hard conditions, of up to %{longest} characters each", zh: "硬性条件最多 %{most} 条，每条不超过 %{longest} 个字符" }
deal_listing.conditions_on_offer: { en: "only a wanted listing has conditions. Give them to its mandate instead", zh: "只有求购信息可以带硬性条件。请改为写在它的委托里" }
deal_listing.must_have: { en: "Must have: %{conditions}", zh: "硬性条件：%{conditions}" }
deal_why.kept_hard_conditions: { en: "Gave nothing: their offer leaves out a hard condition of yours", zh: "没有让步：对方的出价缺少你的硬性条件" }
deal_why.hard_conditions_refused: { en: "Declined: they will not meet your hard conditions", zh: "已拒绝：对方不接受你的硬性条件" }
