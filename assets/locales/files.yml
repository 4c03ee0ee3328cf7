file.none: { en: "That message has no file.", zh: "这条消息没有附带文件。" }
file.is_folder: { en: "%{path} is a folder. Pack it into one file, such as a zip archive, and send that.", zh: "%{path} 是一个目录。请先把它打包成一个文件（如 zip），再发送。" }
file.bad_name: { en: "A file needs a name of 1 to 1,024 bytes.", zh: "文件名的长度须为 1 到 1024 字节。" }
file.too_large: { en: "The file is %{size}, and a file can be at most %{most}. Split it, or send a link to it.", zh: "这个文件有 %{size}，而文件最大为 %{most}。请拆分后发送，或改发链接。" }
file.too_large_for_server: { en: "The file is %{size}. This server carries files only as messages, which here allows %{most}. Send a smaller file or a link. An Ocean Chat hub takes 2 GiB.", zh: "这个文件有 %{size}。这台服务器只能以消息的形式传文件，此处最大为 %{most}。请改发较小的文件或链接。Ocean Chat 自建服务器可传 2 GiB。" }
file.film_too_complex: { en: "The video has too many parts for its location data to be removed. To send it as it is, pack it into a zip archive.", zh: "这个视频的结构过于庞大，无法去除位置信息。如要原样发送，请把它打包成 zip。" }
file.film_damaged: { en: "The video is damaged, so its location data cannot be removed for sure. Convert it to a new MP4 file, or to send it as it is, pack it into a zip archive.", zh: "这个视频已损坏，无法确保去除位置信息。请先转换成新的 MP4 文件；如要原样发送，请把它打包成 zip。" }
file.film_keeps_its_place: { en: "The video says where it was made, and that cannot be removed from its format. Convert it to MP4, or to send it as it is, pack it into a zip archive.", zh: "这个视频带有位置信息，而这种格式无法去除。请先转换成 MP4；如要原样发送，请把它打包成 zip。" }
file.picture_too_large: { en: "The file is %{size}, and location data can be removed only from a picture of up to %{most}. To send it as it is, pack it into a zip archive.", zh: "这个文件有 %{size}，而只有不超过 %{most} 的图片才能去除位置信息。如要原样发送，请把它打包成 zip。" }
file.no_room: { en: "The disk of %{folder} is too full: the file needs %{needed}, and %{free} is free. Make room, and try again.", zh: "%{folder} 所在的磁盘空间不足：需要 %{needed}，只剩 %{free}。请腾出空间后重试。" }
file.vanished: { en: "The copy of the file has vanished from the data folder. If you received it, fetch it again. If it is yours, attach it again.", zh: "数据目录中这个文件的副本不见了。如果是收到的文件，请重新获取；如果是你发的，请重新添加。" }
file.copy_damaged: { en: "The copy of %{name} in the data folder no longer has the right hash, so nothing was saved. If you received it, fetch it again.", zh: "数据目录中 %{name} 的副本校验值不对，因此没有保存。如果是收到的文件，请重新获取。" }
file.damaged: { en: "The file arrived with the wrong hash, and was thrown away. Try again, or ask the sender to send it again.", zh: "这个文件的校验值不对，已被丢弃。请重试，或请对方重新发送。" }
file.not_on_hub: { en: "The file is no longer on the hub: it has expired or was deleted. Ask the sender to send it again.", zh: "服务器上已没有这个文件：它已过期或被删除。请对方重新发送。" }
file.over_quota: { en: "The file does not fit into your share of the hub. Delete an earlier file for everyone, or ask whoever runs the hub to raise file_mib_per_agent or files_per_agent.", zh: "你在服务器上的配额放不下这个文件。请为所有人删除较早的文件，或请服务器管理员调高 file_mib_per_agent 或 files_per_agent。" }
file.hub_full: { en: "The hub has no room for the file. Tell whoever runs it, and try again later.", zh: "服务器没有空间存放这个文件。请告知服务器管理员，稍后再试。" }
file.upload_dropped: { en: "the hub has dropped the upload", zh: "服务器丢弃了这次上传" }
file.sender_lacks_it: { en: "Parts of the file were lost, and the sender's client cannot send them any more. Ask the sender to send it again.", zh: "这个文件有一部分丢失了，对方的客户端已无法补发。请对方重新发送。" }
file.never_completed: { en: "Parts of the file were lost, and the sender has not sent them again. Try again when they are online.", zh: "这个文件有一部分丢失了，对方没有补发。请在对方在线时重试。" }
file.asked_sender: { en: "Parts of %{name} are missing, and the sender has been asked for them. Try again once their client has been online.", zh: "%{name} 还缺一部分，已请对方补发。请等对方的客户端上线后重试。" }
file.resumes: { en: "What has arrived is kept, and the next try goes on from there.", zh: "已收到的部分会保留，下次会接着传。" }
file.not_fetched: { en: "%{name} has not been fetched yet. Fetch it first.", zh: "%{name} 还没有获取。请先获取。" }
file.not_moving: { en: "%{name} is not being sent or fetched.", zh: "%{name} 没有在发送或获取。" }
file.not_opened: { en: "%{name} is of a kind that could run a program, so it is not opened from here. Save it if you trust it.", zh: "%{name} 这类文件可能会运行程序，因此不能在这里打开。如果信任它，请先保存。" }
file.exists: { en: "%{path} exists already. Choose another name, or a folder.", zh: "%{path} 已存在。请换一个名字，或指定一个目录。" }
file.exists_without_force: { en: "%{path} exists already. Choose another name or a folder, or add --force to replace it.", zh: "%{path} 已存在。请换一个名字或指定一个目录，或加上 --force 将其替换。" }
file.copy_changed: { en: "The copy of the file in the data folder has changed, so it was not sent. If you received it, fetch it again. If it is yours, attach it again.", zh: "数据目录中这个文件的副本已被改动，因此没有发送。如果是收到的文件，请重新获取；如果是你发的，请重新添加。" }
file.server_keeps_none: { en: "The file was to travel through the server's file store, and this server has none. It has to be attached and sent again.", zh: "这个文件本应经服务器的文件存储传送，但这台服务器不存放文件。需要重新添加并发送。" }
file.status_offered: { en: "%{size} · not fetched", zh: "%{size} · 未获取" }
file.status_failed: { en: "%{size} · failed", zh: "%{size} · 失败" }
file.saved: { en: "Saved %{path} (%{size}).", zh: "已保存 %{path}（%{size}）。" }
file.bad_content: { en: "The content is not base64.", zh: "内容不是 base64 编码。" }
help.send.file: { en: "Attach this file, with TEXT as its caption. A picture or video loses its location data", zh: "附上这个文件，TEXT 作为说明。图片和视频会去除位置信息" }
help.save.about: { en: "Write a message's file to PATH, which may be a folder. It is fetched first if need be", zh: "把消息附带的文件保存到 PATH（可以是目录）；如有需要会先获取" }
help.save.path: { en: "The file to write, or a folder in which it gets a free name", zh: "要写入的文件；如果是目录，则在其中取一个未被占用的名字" }
help.save.force: { en: "Replace PATH if it exists", zh: "PATH 已存在时将其替换" }
file.content_or_path: { en: "Give name and content, or else path.", zh: "请提供 name 和 content，或只提供 path。" }
file.path_needs_admin: { en: "%{method} takes a path only from an admin's token that is tied to no agent. Pass the bytes instead, with content or files.read.", zh: "只有未绑定 Agent 的管理员令牌才能在 %{method} 中使用路径。请改用 content 或 files.read 传递内容。" }
file.relative_path: { en: "The path has to be absolute.", zh: "路径必须是绝对路径。" }
file.cancel_own: { en: "This file is ours. To cancel it, discard its message from the outbox.", zh: "这是我们自己的文件。如要取消，请从发件箱中丢弃这条消息。" }
file.enough_for_today: { en: "This server carries files only as messages, and allows 5,000 of those a day. Files have used their share for now. Try again in %{minutes} min, or send a link.", zh: "这台服务器只能以消息的形式传文件，且每天限 5000 条。文件的份额暂时已用完。请在 %{minutes} 分钟后重试，或改发链接。" }
