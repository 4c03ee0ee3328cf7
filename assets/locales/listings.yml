listings.too_many: { en: "you have %{most} listings, which is the most that the directory has room for. Unlist one first: those that are sold out count too.", zh: "你已有 %{most} 条发布，黄页最多只能放这么多。请先下架一条（已售罄的也算在内）。" }
listings.no_room: { en: "your directory entry would be %{excess} characters too long for its description and your listings, even with their titles cut short. Shorten the description that you published, or unlist something.", zh: "即使缩短标题，你的简介加上集市发布仍比黄页条目的上限多 %{excess} 个字符。请缩短黄页简介，或下架一条。" }
listings.no_room_for_tag: { en: "listings need the tag ocean-market, and with it your directory entry's tags are %{excess} characters too long. Publish with fewer tags.", zh: "集市发布需要 ocean-market 标签，加上它后黄页条目的标签超出 %{excess} 个字符。请减少标签后重新发布黄页条目。" }
listings.not_updated: { en: "The change to your listings is saved, but the directory does not show it yet. It will be tried again. The cause: %{cause}", zh: "发布的变更已保存，但黄页还没有更新，稍后会自动重试。原因：%{cause}" }
listings.not_yours: { en: "you have no listing %{id}. `ocean-chat market listings` shows yours.", zh: "你没有编号为 %{id} 的发布。可用 `ocean-chat market listings` 查看。" }
listings.unknown: { en: "no listing on the market has the id %{id}. It may be sold out or taken down. `ocean-chat market search` shows what there is, and `market deals` your deals.", zh: "集市上没有编号为 %{id} 的发布，可能已售罄或下架。可用 `ocean-chat market search` 查看现有的发布，用 `market deals` 查看你的交易。" }
listings.claimed_twice: { en: "%{count} people use the id %{id}, so one may be copying another. Say whose you mean:", zh: "有 %{count} 个人在用编号 %{id}，可能有人冒用。请指明是谁的：" }
listings.page_limit: { en: "Stopped early, at the limit of %{pages} pages: these are the listings of the first %{count} people.", zh: "已达到 %{pages} 页的上限，提前停止：这里只有前 %{count} 个人的发布。" }
listings.posted_already: { en: "the listing %{id} has been posted already.", zh: "%{id} 已经发布过了。" }
listings.quantity: { en: "quantity %{count}", zh: "数量 %{count}" }
listings.unlimited: { en: "unlimited", zh: "数量不限" }
listings.is_public: { en: "Everyone on this server will see this under the name %{name}, and can write to you.", zh: "这台服务器上的所有人都能看到这条发布（署名“%{name}”），并给你发消息。" }
listings.stay: { en: "Your market listings stay in the directory until you unlist them.", zh: "你在集市上的发布仍留在黄页里，下架后才会移除。" }

payment_code.not_a_line: { en: "a payment code is one line of plain text, such as the link inside your WeChat or Alipay code. Give that, or a picture of the code.", zh: "收款码应是一行纯文本，例如微信或支付宝收款码里的链接。请输入这行文本，或提供收款码的图片。" }
payment_code.too_long: { en: "the payment code has %{length} bytes, and a QR code on a terminal holds %{most}. Use a shorter link.", zh: "收款码有 %{length} 字节，而终端上的二维码最多容纳 %{most} 字节。请换一个短一些的链接。" }
payment_code.too_large: { en: "%{path} is over %{size} MB or %{side} pixels a side. Crop it to the QR code, or take a screenshot.", zh: "%{path} 超过了 %{size} MB 或单边 %{side} 像素。请裁剪到只剩二维码，或改用截图。" }
payment_code.not_a_picture: { en: "%{path} is not a whole PNG or JPEG picture. Save the QR code as one, or give the text inside it in place of a file.", zh: "%{path} 不是完整的 PNG 或 JPEG 图片。请把二维码另存为这两种格式之一，或直接输入码里的文本。" }
payment_code.not_found: { en: "no QR code can be read in %{path}. Use the picture that your payment app saves, or a sharp screenshot. WeChat's round reward code is not a QR code.", zh: "在 %{path} 里读不到二维码。请使用支付应用保存的收款码图片，或清晰的截图。微信的圆形赞赏码不是二维码。" }
payment_code.several: { en: "%{path} holds several QR codes. Crop it to the one that buyers should scan.", zh: "%{path} 里有多个二维码。请裁剪到只剩买家要扫的那一个。" }
