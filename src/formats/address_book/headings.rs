//! What a column holds, by its heading: Google's, Outlook's and those that people type.

use super::card::Field;
use crate::text;

/// Each field's whole headings, then the endings that any words may precede. All as [`key`] writes them.
const HEADINGS: &[(Field, &str, &str)] = &[
    (
        Field::Name,
        "name names fullname displayname contact contactname contactperson person customername employeename \
         studentname 名字 名称 名稱 全名 称呼 稱呼 联系人 聯絡人 联络人 联系人名称 显示名称 显示名 客户 客户名称 人员 成员",
        "姓名",
    ),
    (Field::Given, "firstname givenname forename first 名", ""),
    (Field::Middle, "middlename additionalname 中间名 中間名", ""),
    (Field::Family, "lastname familyname surname last 姓 姓氏", ""),
    (
        Field::Company,
        "company companyname organization organisation organizationname 公司 公司名称 单位 单位名称 工作单位 單位",
        "",
    ),
    (Field::Address, "", "openid openids oceanbus oceanbus地址 oceanbusaddress"),
    (
        Field::Tag,
        "tag tags label labels group groups groupmembership category categories 类别 類別 分类 组 组别 关系",
        "标签 標籤 分组 分組 群组 群組",
    ),
    (
        Field::Alias,
        "alias aliases nickname nicknames shortname 别名 別名 外号 绰号 小名 备注名 英文名 花名",
        "昵称 暱稱",
    ),
    (
        Field::Email,
        "mail 邮件",
        "email emails emailaddress emailvalue 邮箱 郵箱 信箱 邮箱地址 电子邮件 電子郵件 邮件地址 郵件地址 电邮 電郵",
    ),
    (
        Field::Phone,
        "tel telno cell number contactnumber 号码 號碼 联系号码",
        "phone phones phonenumber phonenumbers phoneno phonevalue mobile mobilenumber mobileno 电话 電話 电话号 电话号码 \
         電話號碼 手机 手機 手机号 手機號 手机号码 手機號碼 座机 座机号 座机号码 固话",
    ),
    (Field::PhoneOrEmail, "contactinfo contactdetails", "联系方式 联络方式 聯絡方式 聯繫方式"),
    (
        Field::Note,
        "note notes comment comments remark remarks memo description 附注 附註 说明 描述 注释 备注信息",
        "备注 備註",
    ),
];

/// A heading with one of these words is about another person.
const SOMEONE_ELSE: &[&str] = &["assistant", "manager", "spouse", "emergency", "助理", "经理", "配偶", "紧急", "緊急"];

pub fn field_of(heading: &str) -> Option<Field> {
    // 姓名 Name, or 手机(Mobile): either language will do.
    let chinese = || heading.replace(|c: char| c.is_ascii_alphabetic(), "");
    [key(heading), key(&chinese())].iter().find_map(|key| {
        if SOMEONE_ELSE.iter().any(|word| key.contains(word)) {
            return None;
        }
        let fits = |(_, whole, endings): &&(Field, &str, &str)| {
            whole.split_whitespace().any(|it| it == key) || endings.split_whitespace().any(|it| key.ends_with(it))
        };
        HEADINGS.iter().find(fits).map(|(field, ..)| *field)
    })
}

/// The letters before any bracket, so that `E-mail 2 - Value` and `*手机号（必填）` need no entry of their own.
fn key(heading: &str) -> String {
    let folded = text::fold(heading);
    let before_bracket = folded.split(['(', '[', '【']).find(|part| !part.is_empty()).unwrap_or_default();
    before_bracket.chars().filter(|character| character.is_alphabetic()).collect()
}

/// Google and Outlook describe each phone and email in columns of their own, which nobody would miss.
pub fn describes_another(heading: &str) -> bool {
    let key = key(heading);
    ["type", "label", "displayname", "类型", "显示名称", "序号"].iter().any(|ending| key.ends_with(ending))
}
