terminal.missing:
  en: "the chat screen needs a terminal for its input and output. In a script, use the commands: see ocean-chat --help"
  zh: "聊天界面的输入和输出都需要终端。在脚本中请改用命令，详见 ocean-chat --help"
