help.serve.about: { en: "Let agents and apps use Ocean Chat over a WebSocket", zh: "让智能体和应用通过 WebSocket 使用 Ocean Chat" }
help.serve.listen: { en: "Where to listen; port 0 picks one [default: 127.0.0.1:18650]", zh: "监听地址；端口为 0 则自动选择［默认：127.0.0.1:18650］" }
serve.listening: { en: "The gateway is at %{url}. Ctrl-C stops it.", zh: "网关地址：%{url}。按 Ctrl-C 停止。" }
serve.needs_token: { en: "Nobody can connect yet. Make a token with: ocean-chat gateway token", zh: "目前还没有人能连接。请先创建令牌：ocean-chat gateway token" }
serve.not_loopback: { en: "The gateway on %{address} can be reached from other machines, and tokens and messages travel unencrypted. Put a TLS proxy in front of it.", zh: "其他机器可以访问 %{address} 上的网关，令牌和消息都以明文传输。请在它前面加一层 TLS 代理。" }
serve.port_taken: { en: "the gateway cannot listen on %{address}, which is in use. If another Ocean Chat serves there, use that one; otherwise choose another port with --listen, or with listen under [gateway] in config.toml.", zh: "%{address} 已被占用，网关无法监听。如果是另一个 Ocean Chat 在提供服务，请直接使用它；否则请用 --listen 或 config.toml 中 [gateway] 的 listen 换一个端口。" }
serve.cannot_listen: { en: "the gateway cannot listen on %{address}: %{cause}. Choose another address with --listen, or with listen under [gateway] in config.toml.", zh: "网关无法监听 %{address}：%{cause}。请用 --listen 或 config.toml 中 [gateway] 的 listen 换一个地址。" }
serve.only_websocket: { en: "This is Ocean Chat's gateway. Connect with a WebSocket client.", zh: "这是 Ocean Chat 的网关，请用 WebSocket 客户端连接。" }
serve.origin_refused: { en: "This Origin is not allowed. Add it to allowed_origins under [gateway] in config.toml, or send none.", zh: "不允许这个 Origin。请把它加入 config.toml 中 [gateway] 的 allowed_origins，或者不要发送 Origin。" }
serve.full: { en: "The gateway already has %{most} connections. Close one and try again.", zh: "网关已有 %{most} 个连接。请关闭一个后再试。" }
serve.bad_frame: { en: "invalid frame: %{cause}. A request is {\"type\": \"req\", \"id\": \"1\", \"method\": \"health\"}, with optional params.", zh: "帧无效：%{cause}。请求的格式是 {\"type\": \"req\", \"id\": \"1\", \"method\": \"health\"}，可另带 params。" }
serve.needs_field: { en: "%{field} is missing or wrong", zh: "%{field} 缺失或有误" }
serve.connect_first: { en: "the first request must be connect", zh: "第一个请求必须是 connect" }
serve.connected_already: { en: "connect is only valid as the first request", zh: "connect 只能作为第一个请求" }
serve.no_protocol: { en: "protocol mismatch: this gateway speaks 3 and 4", zh: "协议不匹配：本网关支持协议 3 和 4" }
serve.no_token: { en: "unauthorized: auth.token is missing. Make one with: ocean-chat gateway token", zh: "未授权：缺少 auth.token。请创建令牌：ocean-chat gateway token" }
serve.wrong_token: { en: "unauthorized: the token is wrong or was revoked. Make another with: ocean-chat gateway token", zh: "未授权：令牌有误或已被吊销。请重新创建：ocean-chat gateway token" }
serve.throttled: { en: "unauthorized: too many failed attempts. Try again in a minute.", zh: "未授权：失败次数过多，请一分钟后再试。" }
serve.internal: { en: "something went wrong inside Ocean Chat. Try again, and see its log if this goes on.", zh: "Ocean Chat 内部出错。请重试；如果持续出现，请查看日志。" }
serve.stopping: { en: "Ocean Chat is stopping", zh: "Ocean Chat 正在退出" }

waiting.for_you: { en: "Waiting for you: %{what}", zh: "等你处理：%{what}" }
waiting.answer: { en: "To answer: ocean-chat %{command}", zh: "处理方法：ocean-chat %{command}" }
waiting.meeting: { en: "An offer to meet: %{terms}", zh: "约见邀请：%{terms}" }
waiting.payment_code: { en: "Their payment code has come.", zh: "对方的收款码已送到。" }
waiting.poll: { en: "A poll in %{poll}", zh: "时间投票：%{poll}" }
waiting.stranger: { en: "A stranger has written (%{address})", zh: "有陌生人来信（%{address}）" }
waiting.named_stranger: { en: "A stranger who claims to be “%{name}” has written (%{address})", zh: "有自称“%{name}”的陌生人来信（%{address}）" }
