claims.bad_name: { en: "a protocol's name has 1 to %{most} visible characters, and no space at either end. For example: chess/v1", zh: "协议名须为 1 到 %{most} 个可见字符，首尾不能有空格。例如：chess/v1" }
claims.ours: { en: "%{name} is one of Ocean Chat's own protocols. Use its commands or methods, or choose another name.", zh: "%{name} 是 Ocean Chat 自己的协议。请使用相应的命令或方法，或换一个名字。" }
claims.too_deep: { en: "the structured part is nested more than %{most} levels deep. Flatten it.", zh: "structured 部分的嵌套超过 %{most} 层。请减少层数。" }
claims.too_many: { en: "one agent may claim at most %{most} protocols. Release one first.", zh: "每个智能体最多认领 %{most} 个协议。请先释放一个。" }
claims.not_claimed: { en: "you have no claim on %{name}. `ocean-chat protocol list` shows the claims.", zh: "你没有认领 %{name}。可用 `ocean-chat protocol list` 查看认领情况。" }
claims.claimed: { en: "Claimed %{name}. Those who send it are no longer told that it is unsupported.", zh: "已认领 %{name}。不会再告诉发送方此协议不受支持。" }
claims.released: { en: "Released the claim of %{agent} on %{name}.", zh: "已释放 %{agent} 对 %{name} 的认领。" }
claims.none: { en: "No protocol is claimed.", zh: "没有被认领的协议。" }

help.protocol.about: { en: "Say which protocols of other agents are handled here", zh: "声明这里会处理哪些其他智能体的协议" }
help.protocol.claim.about: { en: "Claim a protocol, so that its senders are not told that it is unsupported", zh: "认领一个协议，不再告诉发送方它不受支持" }
help.protocol.claim.protocol: { en: "Its exact name, such as chess/v1", zh: "协议的准确名字，例如 chess/v1" }
help.protocol.list.about: { en: "List the claims", zh: "列出所有认领" }
help.protocol.release.about: { en: "Give up a claim. The user releases everybody's", zh: "释放认领。用户可释放所有人的认领" }
help.protocol.release.protocol: { en: "Its exact name", zh: "协议的准确名字" }
