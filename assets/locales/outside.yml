help.events.tail.until_eof: { en: "Stop following when standard input ends", zh: "标准输入结束时停止跟随" }
help.events.modules.about: { en: "Write out the Python and JavaScript modules", zh: "导出 Python 和 JavaScript 模块" }
help.events.modules.folder: { en: "The folder to write them into", zh: "写入哪个文件夹" }
help.events.modules.force: { en: "Replace files that differ", zh: "覆盖内容不同的同名文件" }

modules.in_the_way:
  en: "%{path} is there already and differs, so nothing was written. Choose another folder, or replace it with --force"
  zh: "%{path} 已存在且内容不同，未写入任何文件。请换一个文件夹，或加 --force 覆盖"
method.unlisted_agent:
  en: "%{step} calls %{agent}, but a workflow sent over the gateway may call only ocean-chat and agents whose program the user has registered: ocean-chat agent register --name %{agent} --program PATH"
  zh: "%{step} 调用了 %{agent}，但通过网关提交的工作流只能调用 ocean-chat，以及用户已为其登记程序的智能体：ocean-chat agent register --name %{agent} --program 路径"
