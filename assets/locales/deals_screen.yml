deal_card.round: { en: "round %{round}", zh: "第 %{round} 轮" }
deal_card.them: { en: "them", zh: "对方" }
deal_card.limit: { en: "my limit %{price}", zh: "我的底线 %{price}" }
deal_card.condition: { en: "Condition: “%{words}”", zh: "附加条件：“%{words}”" }
deal_card.more_conditions: { en: "and %{count} more", zh: "另有 %{count} 条" }
deal_card.answers: { en: "Accept, counter or decline", zh: "接受、还价或谢绝" }
deal_card.show_code: { en: "Show the payment code", zh: "显示收款码" }
deal_card.details: { en: "Rounds and options", zh: "查看过程和操作" }
deal_card.done: { en: "Paid and delivered", zh: "钱货两清" }
deal_card.needs_code: { en: "%{name} needs your payment code", zh: "%{name}在等你的收款码" }
deal_card.my_accept: { en: "%{name} offers %{price}: your turn", zh: "%{name}出价 %{price}，轮到你了" }
deal_card.my_order: { en: "Send %{name} the order", zh: "请向%{name}发出订单" }
deal_card.my_confirm: { en: "Confirm or reject the order", zh: "请确认或拒绝订单" }
deal_card.my_paid: { en: "Pay %{name} %{price}", zh: "请向%{name}支付 %{price}" }
deal_card.my_received: { en: "Check that %{price} has arrived", zh: "请核对 %{price} 是否到账" }
deal_card.my_delivered: { en: "Deliver to %{name}", zh: "请向%{name}交付" }
deal_card.my_complete: { en: "Complete it once you have it", zh: "收到后请完成订单" }
deal_card.their_accept: { en: "Waiting for their answer", zh: "等对方答复" }
deal_card.their_order: { en: "Waiting for their order", zh: "等对方发出订单" }
deal_card.their_confirm: { en: "Waiting for them to confirm", zh: "等对方确认订单" }
deal_card.their_paid: { en: "Waiting for them to pay", zh: "等对方付款" }
deal_card.their_received: { en: "They are checking the payment", zh: "等对方确认收款" }
deal_card.their_delivered: { en: "Waiting for delivery", zh: "等对方交付" }
deal_card.their_complete: { en: "Waiting for them to complete", zh: "等对方确认完成" }
deal_card.i_failed: { en: "You declined", zh: "你已谢绝" }
deal_card.i_rejected: { en: "You rejected the order", zh: "你拒绝了订单" }
deal_card.i_cancelled: { en: "You cancelled the order", zh: "你取消了订单" }
deal_card.they_failed: { en: "%{name} declined", zh: "%{name}已谢绝" }
deal_card.they_rejected: { en: "%{name} rejected the order", zh: "%{name}拒绝了订单" }
deal_card.they_cancelled: { en: "%{name} cancelled the order", zh: "%{name}取消了订单" }
deal_card.did_accept: { en: "Accepted", zh: "接受" }
deal_card.did_decline: { en: "Declined", zh: "谢绝" }
deal_card.did_order: { en: "Sent the order", zh: "发出订单" }
deal_card.did_confirm: { en: "Confirmed the order", zh: "确认订单" }
deal_card.did_reject: { en: "Rejected the order", zh: "拒绝订单" }
deal_card.did_cancel: { en: "Cancelled the order", zh: "取消订单" }
deal_card.did_payment_code: { en: "Sent the payment code", zh: "发送收款码" }
deal_card.did_paid: { en: "Paid", zh: "已付款" }
deal_card.did_received: { en: "Received the payment", zh: "已收款" }
deal_card.did_delivered: { en: "Delivered", zh: "已交付" }
deal_card.did_complete: { en: "Completed the order", zh: "完成订单" }

scan.paid: { en: "I have paid…", zh: "我已付款…" }
scan.cancel: { en: "cancel the order", zh: "取消订单" }
scan.check_payee:
  en: "Scan with your payment app, and check the payee there. No money passes through Ocean Chat."
  zh: "请用支付应用扫码，并核对收款人。Ocean Chat 不经手任何款项。"
scan.no_room:
  en: "The QR code needs a window of %{columns} × %{rows}. Make this one larger, or use the code's text below."
  zh: "二维码需要 %{columns} × %{rows} 的窗口。请放大窗口，或使用下面的收款码文本。"
scan.too_long: { en: "This code is too long for a QR code. Its text is below.", zh: "收款码太长，无法生成二维码，文本见下。" }
scan.overtaken:
  en: "The deal has just changed, so do not pay with this code. See how it stands first."
  zh: "交易刚刚有变化，请勿用这个收款码付款，先看看最新状态。"

action.open_deal: { en: "Open the deal: its next step and its rounds", zh: "打开交易：下一步和议价过程" }
hint.open_deal: { en: "deal", zh: "交易" }
chats.dealing: { en: "Market deals", zh: "集市交易" }

deal_step.offer_from: { en: "An offer from %{name}", zh: "%{name}的出价" }
deal_step.question_mark: { en: "?", zh: "？" }
deal_step.counter: { en: "Counter", zh: "还价" }
deal_step.rounds: { en: "Rounds", zh: "过程" }
deal_step.not_now: { en: "Not now", zh: "暂不" }
deal_step.pay: { en: "Pay %{name} %{price}", zh: "向%{name}支付 %{price}" }
deal_step.no_code_yet: { en: "%{name} has not sent a payment code yet.", zh: "%{name}还没有发来收款码。" }
deal_step.new_conditions: { en: "They have changed the conditions, which only you can agree to.", zh: "对方改动了附加条件，只能由你决定是否同意。" }
deal_step.has_written: { en: "%{name} has also written something that you have not read.", zh: "%{name}还有留言你没有看。" }
deal_step.agent_asks: { en: "Your agent “%{agent}” asks for this. Nothing has been sent.", zh: "你的智能体「%{agent}」请求这一步，目前还没有发出任何内容。" }
deal_step.dismiss: { en: "Dismiss", zh: "驳回" }
deal_step.dismissed: { en: "Dismissed. Nothing was sent.", zh: "已驳回，没有发出任何内容。" }
deal_step.failed_message:
  en: "A message of this deal could not be sent. Retry or discard it in the conversation."
  zh: "这笔交易有一条消息发送失败，请在对话中重试或丢弃。"
deal_step.open_chat: { en: "Open the conversation", zh: "打开对话" }

by_hand.title: { en: "Your offer for “%{title}”", zh: "为“%{title}”出价" }
by_hand.listed: { en: "It is listed at %{price}.", zh: "标价 %{price}。" }
by_hand.theirs: { en: "%{name} offers %{terms}", zh: "%{name}的出价：%{terms}" }
by_hand.binding: { en: "If they accept your offer, the deal is agreed.", zh: "对方一旦接受你的出价，即为谈妥。" }
by_hand.price: { en: "Price", zh: "价格" }
by_hand.price_hint: { en: "in %{currency}, such as 80 or 79.50", zh: "单位 %{currency}，如 80 或 79.50" }
by_hand.days: { en: "Days", zh: "交期" }
by_hand.days_hint: { en: "how long the seller has to deliver", zh: "卖家几天内交付" }
by_hand.delivery: { en: "Delivery", zh: "交付方式" }
by_hand.payment: { en: "Payment", zh: "付款时间" }
by_hand.conditions: { en: "Conditions", zh: "附加条件" }
by_hand.conditions_hint: { en: "optional, with ; between them", zh: "可不填，多条用分号隔开" }
by_hand.send: { en: "send the offer", zh: "发出报价" }
