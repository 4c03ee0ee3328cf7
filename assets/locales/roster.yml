lost.gone: { en: "%{count} contacts have vanished from the roster (%{names}).", zh: "有 %{count} 位联系人从通讯录中消失了（%{names}）。" }
lost.gone_one: { en: "%{count} contact has vanished from the roster (%{names}).", zh: "有 %{count} 位联系人从通讯录中消失了（%{names}）。" }
lost.reverted: { en: "%{count} contacts have lost changes that were made to them (%{names}).", zh: "有 %{count} 位联系人的修改丢失了（%{names}）。" }
lost.reverted_one: { en: "%{count} contact has lost changes that were made to them (%{names}).", zh: "有 %{count} 位联系人的修改丢失了（%{names}）。" }
lost.separator: { en: ", ", zh: "、" }
lost.remedy: { en: "Another program may have written an old copy over it. `ocean-chat restore-roster` puts back what was lost; with --discard it lets that go.", zh: "可能是另一个程序用旧副本覆盖了通讯录。可用 `ocean-chat restore-roster` 找回；加上 --discard 则放弃。" }
lost.offer_key: { en: "%{key} puts back what was lost.", zh: "按 %{key} 找回。" }
lost.discard: { en: "Let them go", zh: "放弃" }
lost.discard_question: { en: "Letting them go cannot be undone.", zh: "放弃之后无法撤销。" }
lost.changed: { en: "more has been lost since you were asked, so nothing was let go. Look at the list again.", zh: "询问之后又有内容丢失，所以没有放弃任何内容。请重新查看。" }
lost.whole: { en: "the whole contact", zh: "整个联系人" }
lost.nothing: { en: "nothing to restore: no contacts have been lost", zh: "无需恢复：没有丢失的联系人" }
lost.would_restore: { en: "These would be put back:", zh: "将会找回：" }
lost.restored: { en: "Restored %{count} contacts", zh: "已找回 %{count} 位联系人" }
lost.restored_one: { en: "Restored %{count} contact", zh: "已找回 %{count} 位联系人" }
lost.restart_the_other: { en: "If the other program is still running, restart it, or it may write its old copy again.", zh: "如果那个程序还在运行，请重启它，否则它可能再次写入旧副本。" }
lost.discarded: { en: "Let these go for good:", zh: "已永久放弃：" }
lost.no_good_copy: { en: "There is no good copy of it. Repair the file, restore a backup, or move it away to start afresh.", zh: "没有它的完好副本。请修复该文件、从备份恢复，或把它移走后重新开始。" }

help.restore-roster.dry_run: { en: "List the lost contacts, and change nothing", zh: "只列出丢失的联系人，不做改动" }
help.restore-roster.discard: { en: "Let the lost contacts go for good", zh: "永久放弃丢失的联系人" }
