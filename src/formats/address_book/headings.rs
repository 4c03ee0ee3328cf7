//! What a column holds, by its heading: those of Google, Outlook, Thunderbird and QQ Mail, and those that people type.

use std::collections::HashMap;
use std::sync::LazyLock;

use csv::StringRecord;

use super::card::{Field, holds};
use super::cells;
use crate::text;

/// Each field's whole headings, then the endings that any words may precede. All as [`key`] writes them.
const HEADINGS: &[(Field, &str, &str)] = &[
    (
        Field::Name,
        "name names fullname displayname contact contactname contactperson person customername employeename \
         studentname anzeigename vollständigername ansprechpartner nom nomcomplet nomàafficher nombre nombrecompleto \
         nome naam 氏名 名前 이름 名字 名称 名稱 全名 称呼 稱呼 联系人 聯絡人 联络人 联系人名称 显示名称 显示名 客户 客户名称 人员 成员",
        "姓名",
    ),
    (
        Field::Given,
        "firstname firstnames givenname givennames forename forenames christianname first fname namefirst vorname prénom \
         prenom voornaam 名",
        "",
    ),
    (Field::Middle, "middlename additionalname middle weiterevornamen deuxièmeprénom 中间名 中間名", ""),
    (
        Field::Family,
        "lastname familyname surname surnames last lname namelast nachname familienname nomdefamille apellido apellidos \
         cognome sobrenome achternaam 姓 姓氏",
        "",
    ),
    (
        Field::Company,
        "company companyname organization organisation organizationname organisationname firma société entreprise empresa \
         公司 公司名称 单位 单位名称 工作单位 單位",
        "",
    ),
    (Field::Address, "", "openid openids oceanbus oceanbus地址 oceanbusaddress"),
    (
        Field::Tag,
        "tag tags label labels group groups groupmembership category categories kategorien gruppe catégories groupe \
         联系组 类别 類別 分类 组 组别 关系",
        "标签 標籤 分组 分組 群组 群組",
    ),
    (
        Field::Alias,
        "alias aliases nickname nicknames shortname spitzname surnom 别名 別名 外号 绰号 小名 备注名 英文名 花名",
        "昵称 暱稱",
    ),
    (
        Field::Email,
        "mail courriel adressedemessagerie adresseélectronique correo correoelectrónico 邮件",
        "email emails emailaddress emailvalue emailadresse 邮箱 郵箱 信箱 邮箱地址 电子邮件 電子郵件 邮件地址 郵件地址 电邮 電郵",
    ),
    (
        Field::Phone,
        "tel telno telnumber cell cellnumber number contactnumber contactno handy handynummer mobil telefonnummer \
         telefongeschäftlich telefonprivat telefonfirma tél télmobile télprincipal téléphonemobile téléphoneprincipal \
         téléphonesociété portable teléfono telefono móvil celular 号码 號碼 联系号码",
        "phone phones phonenumber phonenumbers phoneno phonevalue mobile mobilenumber mobileno telefon téléphone \
         电话 電話 电话号 电话号码 \
         電話號碼 手机 手機 手机号 手機號 手机号码 手機號碼 座机 座机号 座机号码 固话",
    ),
    (Field::PhoneOrEmail, "contactinfo contactdetails", "联系方式 联络方式 聯絡方式 聯繫方式"),
    (
        Field::Note,
        "note notes comment comments remark remarks memo description notizen bemerkung remarques notas \
         附注 附註 说明 描述 注释 备注信息",
        "备注 備註",
    ),
];

type Index = LazyLock<HashMap<&'static str, Field>>;
static WHOLE: Index = LazyLock::new(|| HEADINGS.iter().flat_map(|(field, whole, _)| entries(*field, whole)).collect());
static ENDINGS: Index = LazyLock::new(|| HEADINGS.iter().flat_map(|(field, _, ends)| entries(*field, ends)).collect());

fn entries(field: Field, words: &str) -> impl Iterator<Item = (&str, Field)> {
    words.split_whitespace().map(move |word| (word, field))
}

/// A heading with one of these words is about another person.
const SOMEONE_ELSE: &[&str] =
    &["assistant", "manager", "spouse", "emergency", "assistent", "助理", "经理", "配偶", "紧急", "緊急"];

/// Headings for the whole name that also serve for one half of it.
const MAY_BE_A_PART: [&str; 9] = ["name", "names", "nom", "nombre", "nome", "naam", "名字", "名称", "이름"];
/// Headings for phones that also serve for the rows' numbers.
const MAY_COUNT_ROWS: [&str; 3] = ["number", "号码", "號碼"];
const LONGEST: usize = 200;

pub fn field_of(heading: &str) -> Option<Field> {
    if heading.len() > LONGEST {
        return None;
    }
    // Name (Last)
    let with_brackets = key(&heading.replace(['(', ')'], ""));
    if with_brackets.len() > key(heading).len()
        && let Some(field) = field_of(&with_brackets).filter(|field| matches!(field, Field::Given | Field::Family))
    {
        return Some(field);
    }
    // 姓名 Name, or 手机(Mobile): either language will do.
    let chinese = || heading.replace(|c: char| c.is_ascii_alphabetic(), "");
    [key(heading), key(&chinese())].iter().filter(|key| !key.is_empty()).find_map(|key| {
        if SOMEONE_ELSE.iter().any(|word| key.contains(word)) {
            return None;
        }
        let mut endings = key.char_indices().filter_map(|(at, _)| ENDINGS.get(key.get(at..)?));
        WHOLE.get(key.as_str()).or_else(|| endings.next()).copied()
    })
}

/// The letters before any bracket, so that `E-mail 2 - Value` and `*手机号（必填）` need no entry of their own.
fn key(heading: &str) -> String {
    let folded = text::fold(heading);
    let before_bracket = folded.split(['(', '[', '【']).find(|part| !part.is_empty()).unwrap_or_default();
    before_bracket.chars().filter(|character| character.is_alphabetic()).collect()
}

/// The field of each heading, where the `rows` beneath do not speak against it.
pub fn fields_of(headings: &StringRecord, rows: &[&StringRecord]) -> Vec<Option<Field>> {
    let mut fields = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let values = || rows.iter().filter_map(|row| row.get(index)).filter(|cell| !cell.trim().is_empty());
        let reaching = values().filter(|cell| cells::reaches_somebody(cell)).count();
        let field = match field_of(heading) {
            Some(Field::Name) if key(heading) == "contact" && reaching * 2 > values().count() => {
                Some(Field::PhoneOrEmail)
            }
            Some(Field::Phone) if MAY_COUNT_ROWS.contains(&key(heading).as_str()) && reaching == 0 => None,
            field => field,
        };
        fields.push(field);
    }
    let headings: Vec<_> = headings.iter().map(str::to_owned).collect();
    settle_names(&headings, &mut fields, rows);
    fields
}

/// Beside `Surname`, `Name` is the given name, and beside `Vorname` the family name, unless it holds both.
pub fn settle_names(headings: &[String], fields: &mut [Option<Field>], rows: &[&StringRecord]) {
    let place = |field| fields.iter().position(|it| *it == Some(field));
    let (other, missing) = match (place(Field::Given), place(Field::Family)) {
        (Some(given), None) => (given, Field::Family),
        (None, Some(family)) => (family, Field::Given),
        _ => return,
    };
    let Some(name) = headings.iter().position(|heading| MAY_BE_A_PART.contains(&key(heading).as_str())) else { return };
    let pairs = rows.iter().filter_map(|row| Some((row.get(name)?.trim(), row.get(other)?.trim())));
    let pairs: Vec<_> = pairs.filter(|(name, part)| !name.is_empty() && !part.is_empty()).collect();
    let is_whole = |(name, part): &&(&str, &str)| {
        // "Leena" holds the letters of "Lee", and is no whole name for that.
        name.len() > part.len() && holds(name, part) && (name.contains([' ', ',']) || name.contains(text::is_han))
    };
    if pairs.iter().filter(is_whole).count() * 2 <= pairs.len() && fields[name] == Some(Field::Name) {
        fields[name] = Some(missing);
    }
}
