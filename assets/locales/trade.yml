trade.go_ahead: { en: "Go ahead?", zh: "确认吗？" }
trade.needs_yes: { en: "nothing was done: this needs your confirmation. If the above is right, run it again with --yes.", zh: "尚未执行：这一步需要你确认。如果以上内容无误，请加上 --yes 再运行一次。" }
trade.changed_since_shown: { en: "nothing was done: the above has changed since you were shown it, or is new to you. If it is right, run the command again with --yes.", zh: "尚未执行：以上内容与你上次看到的不同，或者你还没有看过。如果确认无误，请加上 --yes 再运行一次。" }
trade.show_first: { en: "Call market.show, and give its version.", zh: "请先调用 market.show，并带上它返回的 version。" }
trade.bad_quantity: { en: "--quantity is a whole number, or unlimited", zh: "--quantity 应为整数，或 unlimited（不限）" }
trade.listing: { en: "“%{title}” [%{id}]", zh: "“%{title}” [%{id}]" }
trade.posted: { en: "Posted “%{title}” [%{id}]", zh: "已发布“%{title}” [%{id}]" }
trade.unlisted: { en: "Took down “%{title}” [%{id}]", zh: "已下架“%{title}” [%{id}]" }
trade.no_listings: { en: "You have no listings. `ocean-chat market post` makes one.", zh: "你还没有发布。可用 `ocean-chat market post` 发布一条。" }
trade.nothing_found: { en: "No listing fits. Try fewer or other words.", zh: "没有找到相符的发布。可以少用几个词，或换个说法。" }
trade.post_wanted: { en: "Several searches have found nothing. Sellers can come to you instead: `ocean-chat market post wanted`.", zh: "几次搜索都没有结果。不妨发布求购，让卖家来找你：`ocean-chat market post wanted`。" }
trade.how_to_deal: { en: "Make an offer with `ocean-chat market offer ID --price P`, or let the client haggle with `ocean-chat market mandate`.", zh: "用 `ocean-chat market offer 编号 --price 价格` 出价，或用 `ocean-chat market mandate` 委托客户端议价。" }
trade.code_saved: { en: "Saved your payment code: %{code}", zh: "已保存收款码：%{code}" }
trade.mandate_started: { en: "Started mandate %{id}. It acts while the screen, `serve` or `listen` runs, and at each `check`.", zh: "委托 %{id} 已生效。界面、`serve` 或 `listen` 运行时，以及每次 `check` 时，它都会代你议价。" }
trade.no_mandates: { en: "You have no mandates.", zh: "你还没有委托。" }
trade.until: { en: "until %{time}", zh: "截至 %{time}" }
trade.revoked: { en: "Revoked %{id}. Its deals now wait for you.", zh: "已撤销 %{id}，相关交易改由你自己处理。" }
trade.no_deals: { en: "You have no deals. `ocean-chat check` fetches new offers.", zh: "你还没有交易。可用 `ocean-chat check` 收取新的出价。" }
trade.deal_as_buyer: { en: "“%{title}” from %{name}: %{state} · %{terms} [%{id}]", zh: "向 %{name} 购买“%{title}”：%{state} · %{terms} [%{id}]" }
trade.deal_as_seller: { en: "“%{title}” to %{name}: %{state} · %{terms} [%{id}]", zh: "向 %{name} 出售“%{title}”：%{state} · %{terms} [%{id}]" }
trade.next: { en: "Next: %{step} (`ocean-chat %{command}`)", zh: "下一步：%{step}（`ocean-chat %{command}`）" }
trade.next_pay: { en: "Next: pay with the seller's code (`ocean-chat market show %{id}`), then run `ocean-chat market paid %{id}`", zh: "下一步：扫卖家的收款码付款（`ocean-chat market show %{id}`），然后运行 `ocean-chat market paid %{id}`" }
trade.scan: { en: "The payment code that %{name} sent: %{code}", zh: "%{name} 发来的收款码：%{code}" }

trade.asks_post: { en: "%{agent} asks to publish a listing", zh: "%{agent} 请求发布一条信息" }
trade.asks_mandate: { en: "%{agent} asks to start a mandate", zh: "%{agent} 请求启动一项委托" }
trade.asks_offer: { en: "%{agent} asks to make an offer", zh: "%{agent} 请求出价" }
trade.asks_step: { en: "%{agent} asks you to confirm this:", zh: "%{agent} 请你确认：" }
trade.too_many_requests: { en: "%{most} requests already wait for the user. Try again when they have answered some.", zh: "已有 %{most} 项请求在等用户答复，请等用户处理一些后再试。" }
trade.no_such_request: { en: "request %{id} is not waiting: it was answered or replaced, or is over a day old. `ocean-chat market requests` shows those that are.", zh: "请求 %{id} 已不在等待：它已被答复或替换，或已超过一天。可用 `ocean-chat market requests` 查看等待中的请求。" }
trade.no_requests: { en: "No agent waits for your answer.", zh: "没有智能体在等你答复。" }
trade.approve: { en: "Approve", zh: "同意" }
trade.dismiss: { en: "Dismiss", zh: "拒绝" }
trade.approved: { en: "Approved.", zh: "已同意。" }
trade.dismissed: { en: "Dismissed.", zh: "已拒绝。" }
trade.not_by_step: { en: "use market.offer for an offer; the client sends the payment code by itself", zh: "出价请用 market.offer；收款码由客户端自动发送" }
trade.unlimited_or_quantity: { en: "give either a quantity or unlimited", zh: "quantity 和 unlimited 只能给一个" }
trade.search_first: { en: "no deal or known listing has the id %{id}. Call market.search first.", zh: "没有编号为 %{id} 的交易或已知发布，请先调用 market.search。" }
