help.gateway.about: { en: "Make, list and revoke the tokens that agents and apps connect with", zh: "创建、列出和吊销智能体与应用连接网关所用的令牌" }
help.gateway.token.about: { en: "Make a token and print it, this once", zh: "创建令牌并输出，只显示这一次" }
help.gateway.token.name: { en: "Whose it is; their messages are marked with this name", zh: "令牌给谁用；它发出的消息会标上这个名字" }
help.gateway.token.scopes: { en: "What it may do: read, write, admin", zh: "权限：read、write、admin" }
help.gateway.token.agent: { en: "Bind it by this registered agent's permissions, and give it that name by default", zh: "让令牌受这个已登记智能体的权限约束，默认也用它的名字" }
help.gateway.tokens.about: { en: "List the tokens, without their secrets", zh: "列出所有令牌，不含密钥" }
help.gateway.generate.about: { en: "Write the JSON Schema, the TypeScript and Swift types and the reference page", zh: "生成 JSON Schema、TypeScript 和 Swift 类型以及参考文档" }
help.gateway.generate.folder: { en: "The folder to write them under", zh: "写入哪个文件夹" }
help.gateway.revoke.about: { en: "End a token, and cut off its connections at once", zh: "吊销令牌，并立即断开它的连接" }
help.gateway.revoke.id: { en: "Its id or name, from `gateway tokens`", zh: "令牌的编号或名字，见 `gateway tokens`" }

token.created: { en: "Token %{id} for %{name} (%{scopes}). Keep it now: it cannot be shown again.", zh: "已为 %{name} 创建令牌 %{id}（%{scopes}）。请现在保存，以后无法再次查看。" }
token.tied: { en: "tied to %{agent}", zh: "绑定 %{agent}" }
token.none: { en: "No tokens. Make one with: ocean-chat gateway token --name NAME", zh: "还没有令牌。创建方法：ocean-chat gateway token --name 名字" }
token.revoked_now: { en: "Revoked token %{id} (%{name}).", zh: "已吊销令牌 %{id}（%{name}）。" }
token.unknown: { en: "there is no token %{id}. List them with: ocean-chat gateway tokens", zh: "没有令牌 %{id}。查看全部令牌：ocean-chat gateway tokens" }
token.ambiguous: { en: "%{count} tokens are called %{name}. Give an id from: ocean-chat gateway tokens", zh: "有 %{count} 个令牌都叫 %{name}。请改用编号，见：ocean-chat gateway tokens" }
token.too_many: { en: "there are already %{most} tokens. Revoke one with: ocean-chat gateway revoke ID", zh: "令牌已有 %{most} 个，达到上限。请先吊销一个：ocean-chat gateway revoke 编号" }
token.bad_scopes: { en: "\"%{scopes}\" is not a list of scopes. Choose from read, write and admin, as in: --scopes read,write", zh: "“%{scopes}”不是有效的权限列表。可选 read、write、admin，例如：--scopes read,write" }

agent.bad_name: { en: "an agent's name is one line of 1 to %{most} characters", zh: "智能体的名字须为一行，1 到 %{most} 个字符" }
agent.via: { en: "via %{name}", zh: "%{name} 代发" }

method.unknown: { en: "unknown method: %{name}. hello-ok lists them under features.methods", zh: "未知方法：%{name}。可用的方法见 hello-ok 的 features.methods" }
method.missing_scope: { en: "missing scope: %{scope}. Calling %{method} takes a token that has it, from: ocean-chat gateway token --scopes", zh: "缺少权限：%{scope}。调用 %{method} 需要有此权限的令牌，创建方法：ocean-chat gateway token --scopes" }
method.bad_params: { en: "invalid params: %{cause}", zh: "参数有误：%{cause}" }
method.bad_field: { en: "invalid params: %{field}: %{cause}", zh: "参数 %{field} 有误：%{cause}" }
method.not_an_object: { en: "they must be a JSON object", zh: "必须是 JSON 对象" }
method.unknown_field: { en: "unknown field; this method takes %{known}", zh: "没有此项，此方法接受：%{known}" }
method.no_fields: { en: "none", zh: "无" }
method.bad_value: { en: "%{detail}", zh: "此项不接受这个值（%{detail}）" }
method.required: { en: "it is required", zh: "缺少此项" }
method.bad_key: { en: "a change needs one, a string of 1 to %{most} characters that is new for each change", zh: "每次更改都需要一个新的键，为 1 到 %{most} 个字符的字符串" }
method.key_reused: { en: "it was already used with other params. Give each change a key of its own", zh: "这个键已用于参数不同的请求。每次更改请使用新的键" }
method.bad_limit: { en: "it must be from 1 to %{most}", zh: "须在 1 到 %{most} 之间" }
method.bad_session: { en: "it must be a contact's name, an OpenID or a thread's id", zh: "须为联系人的名字、OpenID 或话题编号" }
method.text_only: { en: "this method carries only text, so nothing was sent. `files.send` sends a file", zh: "这个方法只能传送文字，消息未发出。发送文件请用 `files.send`" }
