action.import_contacts: { en: "Import contacts from a file", zh: "从文件导入联系人" }
action.export_contacts: { en: "Export contacts to a file", zh: "把联系人导出到文件" }

help.import.about: { en: "Add the contacts in a vCard or CSV file", zh: "从 vCard 或 CSV 文件导入联系人" }
help.import.file: { en: "The file, of at most 64 MB and 50,000 contacts", zh: "要导入的文件，最大 64 MB、50000 位联系人" }
help.import.dry_run: { en: "List what would be added, and change nothing", zh: "只列出将添加的联系人，不做任何改动" }
help.export.about: { en: "Write your contacts to a vCard or CSV file", zh: "把联系人导出为 vCard 或 CSV 文件" }
help.export.file: { en: "A name that ends in .vcf or .csv", zh: "以 .vcf 或 .csv 结尾的文件名" }
help.export.force: { en: "Replace the file, whatever it holds", zh: "无论该文件里有什么，都覆盖它" }

import.file: { en: "File", zh: "文件" }
import.file_hint: { en: "~/contacts.vcf or ~/contacts.csv", zh: "~/通讯录.vcf 或 ~/通讯录.csv" }
import.introduction: { en: "Type the path of a vCard or CSV file, or drag the file here. You see a preview first.", zh: "输入 vCard 或 CSV 文件的路径，或把文件拖到这里。导入前会先预览。" }
import.preview: { en: "Preview", zh: "预览" }
import.question: { en: "Import these contacts?", zh: "导入这些联系人？" }
import.nothing_new: { en: "Nothing to import", zh: "没有可导入的联系人" }
import.button: { en: "Import", zh: "导入" }
import.would_add: { en: "%{count} contacts to add", zh: "将添加 %{count} 位联系人" }
import.would_add_one: { en: "%{count} contact to add", zh: "将添加 %{count} 位联系人" }
import.added: { en: "Imported %{count} contacts", zh: "已导入 %{count} 位联系人" }
import.added_one: { en: "Imported %{count} contact", zh: "已导入 %{count} 位联系人" }
import.alike: { en: "%{count} may be duplicates", zh: "%{count} 位疑似重复" }
import.alike_one: { en: "%{count} may be a duplicate", zh: "%{count} 位疑似重复" }
import.repeats: { en: "%{count} repeats skipped", zh: "跳过 %{count} 条重复记录" }
import.repeats_one: { en: "%{count} repeat skipped", zh: "跳过 %{count} 条重复记录" }
import.unusable: { en: "%{count} not usable", zh: "%{count} 条无法导入" }
import.resembles: { en: "may be the same as %{name}", zh: "可能与 %{name} 是同一人" }
import.more: { en: "… and %{count} more", zh: "……另有 %{count} 条" }
import.more_skipped: { en: "… and %{count} more, which `ocean-chat import FILE --dry-run` lists", zh: "……另有 %{count} 条，可用 `ocean-chat import 文件 --dry-run` 查看" }
import.undone: { en: "Undid the import", zh: "已撤销导入" }
import.skipped: { en: "Skipped line %{line} (%{name}): %{reason}", zh: "跳过第 %{line} 行（%{name}）：%{reason}" }
import.skipped_nameless: { en: "Skipped line %{line}: %{reason}", zh: "跳过第 %{line} 行：%{reason}" }
import.unused_columns: { en: "Columns left out: %{columns}", zh: "未导入的列：%{columns}" }

import.failed: { en: "cannot import %{path}: %{cause}", zh: "无法导入 %{path}：%{cause}" }
import.not_a_file: { en: "%{path} is not an ordinary file. Name a saved file, not a folder or a pipe.", zh: "%{path} 不是普通文件。请指定一个已保存的文件，而不是文件夹或管道。" }
import.too_large: { en: "it is larger than %{most} MB. Split it, or export it again without photos.", zh: "文件超过 %{most} MB。请拆分，或重新导出时不带照片。" }
import.too_many: { en: "it has more than %{most} entries. Split it into smaller files.", zh: "记录超过 %{most} 条。请拆分成几个文件。" }
import.workbook: { en: "it is an Excel workbook or an archive. In Excel choose Save As, then CSV; unpack an archive first.", zh: "这是 Excel 工作簿或压缩包。请在 Excel 中“另存为” CSV；压缩包请先解压。" }
import.binary: { en: "it is not a text file. Export the contacts as vCard (.vcf) or CSV. If it is UTF-16, add --encoding utf-16le.", zh: "这不是文本文件。请把联系人导出为 vCard（.vcf）或 CSV。如果它是 UTF-16 编码，请加上 --encoding utf-16le。" }
import.empty: { en: "it is empty. Export the contacts again.", zh: "文件是空的。请重新导出联系人。" }
import.no_headings: { en: "it has no vCard, and no column of names. Put a row of headings on top, such as: Name,Phone,Email", zh: "其中没有 vCard，也找不到姓名列。请在最上面加一行表头，例如：姓名,手机,邮箱" }
import.open_quote: { en: "a quotation mark in the row on line %{line} is never closed. Close or remove it.", zh: "第 %{line} 行的引号没有闭合。请补上或删掉它。" }

skipped.already_saved: { en: "already in your contacts", zh: "通讯录中已有" }
skipped.repeated: { en: "the same as line %{value}", zh: "与第 %{value} 行相同" }
skipped.no_name: { en: "it has no name", zh: "没有姓名" }
skipped.bad_name: { en: "the name is too long, or has control characters", zh: "姓名过长或含有控制字符" }
skipped.bad_value: { en: "the notes, or a tag, alias, phone or email, are too long or have control characters", zh: "备注、标签、别名、电话或邮箱过长，或含有控制字符" }
skipped.bad_address: { en: "%{value} is not an OpenID", zh: "%{value} 不是有效的 OpenID" }
skipped.rounded_phone: { en: "a spreadsheet rounded the phone to %{value}. Format the column as text, enter the number again and save", zh: "电话号码被表格软件变成了 %{value}。请把该列设为文本，重新输入号码后保存" }
skipped.too_many_values: { en: "it has more than %{value} phones, emails, tags and other values", zh: "电话、邮箱、标签等超过 %{value} 项" }
skipped.extra_cells: { en: "it has more cells than there are headings. Put quotes around text that holds the separator", zh: "单元格比表头多。请给含有分隔符的文字加上引号" }
skipped.total: { en: "it is a total, not a person", zh: "这是合计行，不是联系人" }
skipped.cut_off: { en: "the card is cut off before END:VCARD", zh: "名片不完整，缺少 END:VCARD" }
skipped.broken_text: { en: "it has broken characters. Export it again as UTF-8", zh: "含有损坏的字符。请重新导出为 UTF-8" }

export.introduction: { en: "End the name in .vcf for a phone or a mail program, or in .csv for a spreadsheet.", zh: "给手机或邮件程序用，请以 .vcf 结尾；给表格软件用，请以 .csv 结尾。" }
export.button: { en: "Export", zh: "导出" }
export.done: { en: "Exported %{count} contacts to %{path}", zh: "已把 %{count} 位联系人导出到 %{path}" }
export.done_one: { en: "Exported %{count} contact to %{path}", zh: "已把 %{count} 位联系人导出到 %{path}" }
export.which_format: { en: "cannot tell which format %{path} should have. End the name in .vcf, or in .csv for Excel.", zh: "无法判断 %{path} 应使用哪种格式。请以 .vcf 结尾；给 Excel 用请以 .csv 结尾。" }
export.exists: { en: "%{path} exists, and holds something that this export would not.", zh: "%{path} 已存在，其中有这次导出不包含的内容。" }
export.question: { en: "Replace it?", zh: "要覆盖它吗？" }
export.replace: { en: "Replace", zh: "覆盖" }
export.use_force: { en: "Choose another name, or add --force to replace it.", zh: "请换一个文件名，或加上 --force 覆盖。" }
