picture.loading: { en: "Loading…", zh: "正在载入…" }
picture.too_large: { en: "Too large to show here, where the limits are %{size} MiB and %{pixels} million pixels. Open or save it instead.", zh: "图片太大，无法在这里显示（上限为 %{size} MiB、%{pixels} 百万像素）。请打开或保存后查看。" }
picture.unreadable: { en: "This picture is damaged, or is no PNG, JPEG, GIF or WebP.", zh: "图片已损坏，或不是 PNG、JPEG、GIF、WebP 格式。" }
picture.code_redrawn: { en: "Its QR code, redrawn to scan · Tab for the picture", zh: "已重绘图中二维码以便扫描 · Tab 看原图" }
picture.to_code: { en: "Tab for its QR code", zh: "Tab 看二维码" }
picture.code_needs: { en: "Its QR code needs a window of %{columns}×%{rows}", zh: "图中二维码需要 %{columns}×%{rows} 的窗口" }

row.edited: { en: "(edited)", zh: "（已编辑）" }
row.forwarded: { en: "Forwarded", zh: "转发" }
row.mentions_me: { en: "@me", zh: "@我" }
row.answered_is_missing: { en: "A message that is not here", zh: "原消息不在此处" }
row.untitled: { en: "Untitled", zh: "无主题" }
row.fold: { en: "Show less", zh: "收起" }
row.unfold_lines: { en: "Show all %{count} lines", zh: "展开全部 %{count} 行" }
row.unfold_characters: { en: "Show all %{count} characters", zh: "展开全部 %{count} 个字符" }
row.left_group: { en: "You are no longer in this group", zh: "你已不在此群中" }
row.strangers_group: { en: "A stranger's group · %{key} to join or leave", zh: "陌生人的群 · 按 %{key} 加入或退出" }
row.editing_to: { en: "Editing your message to %{name}", zh: "正在编辑发给 %{name} 的消息" }
