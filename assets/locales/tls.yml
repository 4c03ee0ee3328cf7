tls.fingerprint: { en: "The hub's fingerprint is %{fingerprint}", zh: "服务器的证书指纹是 %{fingerprint}" }
tls.pinned_at_first_use: { en: "The hub's fingerprint is %{fingerprint}, and this profile now accepts no other. Compare it with the one that the hub printed when it started.", zh: "服务器的证书指纹是 %{fingerprint}，此账号今后只认这个指纹。请与服务器启动时显示的指纹核对。" }
tls.doctor_pinned: { en: "TLS, pinned to %{fingerprint}", zh: "使用 TLS，已固定指纹 %{fingerprint}" }
tls.shown: { en: "The hub shows", zh: "服务器出示" }
tls.pinned: { en: "Pinned", zh: "已固定" }
tls.not_yet: { en: "nothing yet", zh: "尚未固定" }
tls.accepted: { en: "This profile now trusts the hub with the fingerprint %{fingerprint}", zh: "此账号现在信任证书指纹为 %{fingerprint} 的服务器" }
tls.compare_and_accept: { en: "They differ. Ask whoever runs the hub for its fingerprint, and if it is the one shown, run: ocean-chat certificate --accept FINGERPRINT", zh: "两者不同。请向服务器的管理者索取指纹；如果与出示的一致，请运行：ocean-chat certificate --accept 指纹" }
tls.no_pin_needed: { en: "%{hub} has no pin: a hub on this machine needs none, and an https:// server is checked by its public certificate.", zh: "%{hub} 不使用固定指纹：本机的服务器不需要，https:// 服务器则凭公共证书验证。" }
tls.not_a_fingerprint: { en: "“%{typed}” is not a fingerprint. Copy the 64 characters, 0 to 9 and a to f, that the hub prints when it starts.", zh: "「%{typed}」不是证书指纹。请复制服务器启动时显示的 64 个字符（0 到 9、a 到 f）。" }
tls.not_spoken:
  en: "the server does not speak TLS, and your key never goes to another machine without it. Ask whoever runs the hub to upgrade it from Ocean Chat 0.1, or check the address. Your messages wait until then."
  zh: "服务器不支持 TLS，而没有 TLS 时你的密钥绝不会发往其他机器。请让管理者把服务器从 Ocean Chat 0.1 升级，或检查地址。在此之前，消息会保留待发。"
tls.changed:
  en: "the hub's certificate has changed, so nothing was sent to it. It has a new key, or someone else is answering in its place. Ask whoever runs it for its fingerprint, and run: ocean-chat certificate --accept FINGERPRINT\nShown: %{shown}\nPinned: %{expected}"
  zh: "服务器的证书变了，因此没有向它发送任何内容。可能是它换了密钥，也可能有人在冒充它。请向管理者索取指纹，然后运行：ocean-chat certificate --accept 指纹\n出示：%{shown}\n已固定：%{expected}"
tls.not_the_expected:
  en: "the hub's certificate is not the expected one, so nothing was sent to it. The invitation or fingerprint is out of date, or someone else is answering in the hub's place. Ask for a new one.\nShown: %{shown}\nExpected: %{expected}"
  zh: "服务器的证书与预期不符，因此没有向它发送任何内容。可能是邀请或指纹已过时，也可能有人在冒充它。请重新索取。\n出示：%{shown}\n预期：%{expected}"
tls.disagrees:
  en: "that names another certificate for the hub than the one that this profile knows, so nothing was changed. Ask whoever runs the hub which is right. Then get a new invitation, or run: ocean-chat certificate --accept FINGERPRINT\nGiven: %{given}\nKnown: %{pinned}"
  zh: "其中的服务器证书与此账号已知的不同，因此没有做任何更改。请向服务器的管理者确认哪个正确，然后重新索取邀请，或运行：ocean-chat certificate --accept 指纹\n给出：%{given}\n已知：%{pinned}"
tls.pin_damaged: { en: "%{path} is damaged, so the hub cannot be recognised and nothing was sent to it. Ask whoever runs it for its fingerprint, and run: ocean-chat certificate --accept FINGERPRINT", zh: "%{path} 已损坏，无法辨认服务器，因此没有向它发送任何内容。请向管理者索取指纹，然后运行：ocean-chat certificate --accept 指纹" }
tls.fingerprint_damaged: { en: "%{path} is damaged. Start the hub again, which writes it afresh.", zh: "%{path} 已损坏。请重新启动服务器，它会重写该文件。" }
tls.through_proxy: { en: "%{cause}\nThe connection went through the proxy %{proxy}, so check that too, or name the server in no_proxy.", zh: "%{cause}\n连接经过代理 %{proxy}，请一并检查，或把服务器加入 no_proxy。" }
tls.plain_http_is_on: { en: "Ocean Chat reaches this hub over TLS. Other clients may use plain HTTP, which shows their keys to the network. To refuse them, write plain_http = false in %{path}", zh: "Ocean Chat 通过 TLS 连接此服务器。其他客户端仍可使用明文 HTTP，它们的密钥会暴露在网络中。如要拒绝，请在 %{path} 中写入 plain_http = false" }
tls.needs_switch: { en: "%{name} needs true or false, without quotes", zh: "%{name} 应是 true 或 false，不加引号" }
tls.needs_path: { en: "%{name} needs a file's path in quotes", zh: "%{name} 应是带引号的文件路径" }
tls.needs_both_files: { en: "set both tls_certificate and tls_key, or neither", zh: "tls_certificate 和 tls_key 要么都设置，要么都不设置" }
tls.bad_file: { en: "the hub cannot use %{path}: %{reason}. Correct the file, or tls_certificate and tls_key in hub.toml. Without those two settings the hub makes a certificate of its own.", zh: "服务器无法使用 %{path}：%{reason}。请改正该文件，或 hub.toml 中的 tls_certificate 和 tls_key。不设这两项时，服务器会自己生成证书。" }
tls.not_text: { en: "it is not PEM text; convert a DER or PKCS #12 file with openssl", zh: "它不是 PEM 文本；DER 或 PKCS #12 文件请先用 openssl 转换" }
tls.no_certificate: { en: "it holds no whole PEM certificate (BEGIN CERTIFICATE)", zh: "其中没有完整的 PEM 证书（BEGIN CERTIFICATE）" }
tls.no_key: { en: "it holds no whole PEM private key, or one with a passphrase", zh: "其中没有完整的 PEM 私钥，或私钥带有口令" }
tls.key_mismatch: { en: "it is not the key of the first certificate in tls_certificate, which must be the hub's own", zh: "它不是 tls_certificate 中第一张证书的私钥，而第一张必须是服务器自己的证书" }
tls.unusable: { en: "it must be an X.509 v3 certificate or its key: RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519 (%{detail})", zh: "它必须是 X.509 v3 证书或其私钥：2048 到 4096 位的 RSA、P-256、P-384 或 Ed25519（%{detail}）" }
tls.key_damaged: { en: "the hub's TLS key, %{path}, is damaged, so the hub has not started. Put it back from a backup. Or delete it to get a new key, which every member then has to accept.", zh: "服务器的 TLS 密钥 %{path} 已损坏，因此服务器没有启动。请从备份放回该文件；也可以删除它以生成新密钥，但每位成员都需要重新确认。" }
