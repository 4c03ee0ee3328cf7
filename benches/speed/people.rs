//! Made-up contacts.

use serde_json::{Value, json};

use crate::support::User;

const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡";
const GIVEN: &str = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏辉波宁欣怡浩宇晨";

/// Two thirds have Chinese names, and a few are namesakes. The same people on every run.
pub fn contact(number: usize) -> Value {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let mut one_of = |text: &str| random.choice(text.chars().collect::<Vec<_>>()).unwrap();
    let name: String = if number.is_multiple_of(3) {
        let mut word = || (0..3).flat_map(|_| [one_of("bcdfghklmnprst"), one_of("aeiou")]).collect::<String>();
        format!("{} {}", word(), word())
    } else {
        [one_of(SURNAMES), one_of(GIVEN), one_of(GIVEN)].into_iter().collect()
    };
    let address: String = (0..80).map(|_| random.alphanumeric()).collect();
    let at = "2026-01-05T10:00:00.000Z";
    json!({ "id": format!("c{number}"), "name": name, "openIds": [address], "tags": [format!("group{}", number % 20)],
            "notes": "大学同学，喜欢川菜", "status": "active", "apps": {},
            "lastContactAt": at, "createdAt": at, "updatedAt": at })
}

pub fn fill(user: &User, contacts: impl IntoIterator<Item = Value>) {
    let mut roster: Value = serde_json::from_slice(&std::fs::read(user.roster_path()).unwrap()).unwrap();
    roster["contacts"].as_array_mut().unwrap().extend(contacts);
    std::fs::write(user.roster_path(), format!("{roster:#}")).unwrap();
}
