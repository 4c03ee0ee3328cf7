terminal.missing:
  en: "the chat screen needs a terminal for its input and output. In a script, use the commands: see ocean-chat --help"
  zh: "聊天界面的输入和输出都需要终端。在脚本中请改用命令，详见 ocean-chat --help"
terminal.tmux_buffer_only:
  en: "Copied to tmux's buffer only. If your terminal takes OSC 52, put `set -as terminal-features ',*:clipboard'` in ~/.tmux.conf and restart tmux to reach the clipboard too."
  zh: "只复制到了 tmux 的缓冲区。如果终端支持 OSC 52，在 ~/.tmux.conf 中加入 `set -as terminal-features ',*:clipboard'` 并重启 tmux，即可同时复制到剪贴板。"
terminal.tmux_may_refuse:
  en: "If nothing was copied, tmux held it back: run `tmux set -g set-clipboard on`, or put that setting in ~/.tmux.conf."
  zh: "如果没有复制成功，是被 tmux 拦下了：请运行 `tmux set -g set-clipboard on`，或把这项设置写入 ~/.tmux.conf。"
