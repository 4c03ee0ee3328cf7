action.import_contacts: { en: "Import contacts from a file", zh: "从文件导入联系人" }
action.export_contacts: { en: "Export contacts to a file", zh: "把联系人导出到文件" }

help.import.about: { en: "Add the contacts in a vCard or CSV file", zh: "从 vCard 或 CSV 文件导入联系人" }
help.import.file: { en: "The file, of at most 64 MB and 50,000 contacts", zh: "要导入的文件，最大 64 MB、50000 位联系人" }
help.import.dry_run: { en: "List what would be added, and change nothing", zh: "只列出将添加的联系人，不做任何改动" }
help.import.column: { en: "Say what a sheet's column holds, by its heading or its number: Who=name, 2=phone. The fields are name, given, middle, family, phone, email, phone-or-email, tag, alias, company, note, openid and ignore", zh: "按表头或列号指定表格某一列的内容，例如 称谓=name、2=phone。字段有 name、given、middle、family、phone、email、phone-or-email、tag、alias、company、note、openid 和 ignore" }
help.import.first_row: { en: "Whether the table's first row holds headings or values. Without this it is detected", zh: "表格第一行是表头（headings）还是数据（values）。不指定时自动识别" }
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
import.warning: { en: "Line %{line}: %{words}", zh: "第 %{line} 行：%{words}" }
import.warnings: { en: "%{count} warnings", zh: "%{count} 条提醒" }
import.warnings_one: { en: "%{count} warning", zh: "%{count} 条提醒" }
import.review_offer: { en: "%{key} reviews likely duplicates", zh: "按 %{key} 处理疑似重复" }
import.use_column: { en: "To keep a column, add --column HEADING=FIELD.", zh: "要导入某一列，请加上 --column 表头=字段。" }
import.unknown_columns: { en: "no column is known to hold the names. Its columns are:\n%{columns}", zh: "无法确定哪一列是姓名。现有的列：\n%{columns}" }
import.name_columns: { en: "Say which is which, by heading or number, such as: %{example}\nThe fields are: %{fields}", zh: "请按表头或列号指定各列，例如：%{example}\n可选字段：%{fields}" }
import.ask_columns: { en: "No column is known to hold the names. Type each column's field, or press Enter for the one in brackets.\nThe fields are: %{fields}", zh: "无法确定哪一列是姓名。请输入每一列的字段，或按回车采用方括号里的建议。\n可选字段：%{fields}" }
import.ask_headings: { en: "Is the first row (%{row}) a row of headings?", zh: "第一行（%{row}）是表头吗？" }
import.choose_names: { en: "Choose the column that holds the names.", zh: "请指定哪一列是姓名。" }

import.failed: { en: "cannot import %{path}: %{cause}", zh: "无法导入 %{path}：%{cause}" }
import.not_a_file: { en: "%{path} is not an ordinary file. Name a saved file, not a folder or a pipe.", zh: "%{path} 不是普通文件。请指定一个已保存的文件，而不是文件夹或管道。" }
import.too_large: { en: "it is larger than %{most} MB. Split it, or export it again without photos.", zh: "文件超过 %{most} MB。请拆分，或重新导出时不带照片。" }
import.too_many: { en: "it has more than %{most} entries. Split it into smaller files.", zh: "记录超过 %{most} 条。请拆分成几个文件。" }
import.workbook: { en: "it is an Excel workbook or an archive. In Excel choose Save As, then CSV; unpack an archive first.", zh: "这是 Excel 工作簿或压缩包。请在 Excel 中“另存为” CSV；压缩包请先解压。" }
import.binary: { en: "it is not a text file. Export the contacts as vCard (.vcf) or CSV. If it is UTF-16, add --encoding utf-16le.", zh: "这不是文本文件。请把联系人导出为 vCard（.vcf）或 CSV。如果它是 UTF-16 编码，请加上 --encoding utf-16le。" }
import.empty: { en: "it is empty. Export the contacts again.", zh: "文件是空的。请重新导出联系人。" }
import.other_format: { en: "it is %{format}, which is not read here. Export the contacts as vCard (.vcf) or CSV.", zh: "这是 %{format} 文件，无法在此导入。请把联系人导出为 vCard（.vcf）或 CSV。" }
import.no_columns: { en: "it holds vCards, which have no columns. Leave out --column and --first-row.", zh: "这是 vCard 文件，没有列。请去掉 --column 和 --first-row。" }
import.too_wide: { en: "it has more than %{most} columns. Delete those that you do not need.", zh: "表格超过 %{most} 列。请删掉不需要的列。" }
import.open_quotes: { en: "more than %{most} rows have a quotation mark that is never closed, the first on line %{line}. Export it again as CSV.", zh: "超过 %{most} 行的引号没有闭合，第一处在第 %{line} 行。请重新导出为 CSV。" }

import_field.name: { en: "Name", zh: "姓名" }
import_field.given: { en: "Given name", zh: "名" }
import_field.middle: { en: "Middle name", zh: "中间名" }
import_field.family: { en: "Family name", zh: "姓" }
import_field.phone: { en: "Phone", zh: "电话" }
import_field.email: { en: "Email", zh: "邮箱" }
import_field.phone_or_email: { en: "Phone or email", zh: "电话或邮箱" }
import_field.tag: { en: "Tags", zh: "标签" }
import_field.alias: { en: "Aliases", zh: "别名" }
import_field.company: { en: "Company", zh: "公司" }
import_field.note: { en: "Notes", zh: "备注" }
import_field.openid: { en: "OpenID", zh: "OpenID" }

import_warning.outside_cards: { en: "%{count} lines from “%{text}” on belong to no card, and are left out", zh: "从“%{text}”起的 %{count} 行不属于任何名片，未导入" }
import_warning.outside_cards_one: { en: "%{count} line, “%{text}”, belongs to no card, and is left out", zh: "“%{text}”这 %{count} 行不属于任何名片，未导入" }
import_warning.unreadable: { en: "“%{text}” is not a line of a vCard, and is left out", zh: "“%{text}”不是 vCard 的有效内容，未导入" }
import_warning.continues: { en: "it names no property, and was read as more of line %{line}", zh: "这一行没有属性名，已接在第 %{line} 行之后" }
import_warning.broken_value: { en: "a value has broken characters, and is left out. Export the file again as UTF-8", zh: "有一项含有损坏的字符，未导入。请重新导出为 UTF-8" }
import_warning.unmarked_card: { en: "a card starts here without BEGIN:VCARD", zh: "这里开始的名片缺少 BEGIN:VCARD" }
import_warning.second_name: { en: "the card has a second name, “%{text}”, which is kept as an alias. Check that it is one person", zh: "名片里还有一个姓名“%{text}”，已存为别名。请确认是同一个人" }
import_warning.group: { en: "“%{name}” is a group, not a person. Members tagged with its name: %{tagged} of %{members}", zh: "“%{name}”是分组，不是联系人。%{members} 位成员中有 %{tagged} 位已加上这个标签" }
import_warning.title: { en: "“%{text}” stands above the table, and is left out", zh: "“%{text}”在表格上方，未导入" }
import_warning.taken_as_headings: { en: "it was read as headings. If it is a person, add --first-row values", zh: "这一行被当作表头。如果它是联系人，请加上 --first-row values" }
import_warning.rows_in_cell: { en: "a quoted cell runs on over what look like other people's rows. If they are, take out the stray quotation marks and import again", zh: "一个带引号的单元格里包含了像是其他人的整行内容。如果确实是，请删去多余的引号后重新导入" }
import_warning.more_headings: { en: "these are headings again, which hold for the rows beneath", zh: "这一行又是表头，其下各行按它读取" }
import_warning.not_a_phone: { en: "“%{text}” is kept as a phone, but does not look like one. Check the row's columns", zh: "“%{text}”已存为电话，但不像电话号码。请检查这一行是否错列" }
import_warning.not_an_email: { en: "“%{text}” is kept as an email, but does not look like one. Check the row's columns", zh: "“%{text}”已存为邮箱，但不像邮箱地址。请检查这一行是否错列" }
import_warning.lone_cell: { en: "“%{text}” is alone on its line, and is taken for a person", zh: "“%{text}”独占一行，已当作联系人" }
import_warning.name_of_many_lines: { en: "the name “%{text}” spans several lines, which were joined", zh: "姓名“%{text}”占了多行，已合为一行" }

left_out.properties: { en: "Left out: %{counts}", zh: "未导入：%{counts}" }
left_out.columns: { en: "Columns left out: %{counts}", zh: "未导入的列：%{counts}" }
left_out.values: { en: "%{name} ×%{count} (from line %{line})", zh: "%{name} ×%{count}（第 %{line} 行起）" }
left_out.values_one: { en: "%{name} (line %{line})", zh: "%{name}（第 %{line} 行）" }
left_out.cells: { en: "%{name} ×%{count}", zh: "%{name} ×%{count}" }
left_out.more: { en: "%{count} more", zh: "另有 %{count} 种" }
left_out.column: { en: "column %{number}", zh: "第 %{number} 列" }
left_out.photo: { en: "photo", zh: "照片" }
left_out.birthday: { en: "birthday", zh: "生日" }
left_out.address: { en: "postal address", zh: "通讯地址" }
left_out.url: { en: "web page", zh: "网址" }
left_out.job_title: { en: "job title", zh: "职位" }
left_out.department: { en: "department", zh: "部门" }
left_out.honorific: { en: "name prefix or suffix", zh: "称谓" }

skipped.already_saved: { en: "already in your contacts", zh: "通讯录中已有" }
skipped.repeated: { en: "the same as line %{value}", zh: "与第 %{value} 行相同" }
skipped.no_name: { en: "it has no name", zh: "没有姓名" }
skipped.bad_name: { en: "the name is too long, or has control characters", zh: "姓名过长或含有控制字符" }
skipped.bad_value: { en: "the notes, or a tag, alias, phone or email, are too long or have control characters", zh: "备注、标签、别名、电话或邮箱过长，或含有控制字符" }
skipped.bad_address: { en: "%{value} is not an OpenID", zh: "%{value} 不是有效的 OpenID" }
skipped.rounded_phone: { en: "a spreadsheet rounded the phone to %{value}. Format the column as text, enter the number again and save", zh: "电话号码被表格软件变成了 %{value}。请把该列设为文本，重新输入号码后保存" }
skipped.too_many_values: { en: "it has more than %{value} phones, emails, tags and other values", zh: "电话、邮箱、标签等超过 %{value} 项" }
skipped.extra_cells: { en: "it has more cells than there are headings. Put quotes around text that holds the separator", zh: "单元格比表头多。请给含有分隔符的文字加上引号" }
skipped.open_quote: { en: "a quotation mark in it is never closed. Close or remove it", zh: "引号没有闭合。请补上或删掉它" }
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
