_version: 2
people.find_title: { en: "Find a contact", zh: "查找联系人" }
people.placeholder: { en: "A name, pinyin, initials, tag or note", zh: "名字、拼音、首字母、标签或备注" }
action.find_contact: { en: "Find a contact", zh: "查找联系人" }
hint.find_contact: { en: "find", zh: "查找" }
