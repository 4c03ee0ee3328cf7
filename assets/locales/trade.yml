_version: 2
trade.go_ahead: { en: "Go ahead?", zh: "确认吗？" }
trade.needs_yes: { en: "nothing was done: this needs your confirmation. If the above is right, run it again with --yes.", zh: "尚未执行：这一步需要你确认。如果以上内容无误，请加上 --yes 再运行一次。" }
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
trade.next: { en: "Next: %{step} (ocean-chat %{command})", zh: "下一步：%{step}（ocean-chat %{command}）" }
trade.scan: { en: "The payment code that %{name} sent: %{code}", zh: "%{name} 发来的收款码：%{code}" }
