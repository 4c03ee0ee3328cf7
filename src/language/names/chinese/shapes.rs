//! The shapes of a Chinese name, and what its neighbours say of it. Costs are in bits, as in the word lists.

use crate::language::names::table::{Table, table};
use crate::language::phrases::Phrases;
use crate::text::is_han;

pub static SURNAMES: Table = table!("zh-surnames");
pub static TITLES: Table = table!("zh-titles");
static GIVEN_FIRST: Table = table!("zh-given-first");
static GIVEN_LAST: Table = table!("zh-given-last");
static FOREIGN: Table = table!("zh-foreign");

// How seldom a word of chat is a name of each shape.
const FULL_NAME: f32 = 7.0;
const WITH_TITLE: f32 = 12.0;
const FAMILIAR_SURNAME: f32 = 11.0;
const FAMILIAR_GIVEN: f32 = 12.0;
const BARE_GIVEN: f32 = 13.0;
const FOREIGN_NAME: f32 = 19.0;
/// A character that no known given name has.
const ODD_CHARACTER: f32 = 17.0;

static BEFORE_A_PERSON: Phrases = Phrases::new(
    "@|找|问|叫|跟|和|与|给|让|请|约|陪|帮|替|喊|告诉|联系|通知|提醒|谢谢|感谢|恭喜|\
     麻烦|叫上|见到|碰到|遇到|回复|同事|同学|朋友|抄送",
);
static AFTER_A_PERSON: Phrases = Phrases::new(
    "说|问|让|跟|和|那边|他|她|你|告诉|觉得|推荐|介绍|负责|请假|结婚|生日|同学|同志|\
     老师|先生|女士|医生|姐|哥|：|:",
);
static AFTER_A_THING: Phrases = Phrases::new(
    "路|街|省|市|县|区|镇|村|站|店|牌|记|氏|寺|山|湖|公司|集团|酒店|饭店|银行|大学|\
     中学|小学|医院|大厦|广场|公园|花园|小区|超市|科技",
);
/// After these, 张 and 周 count things and weeks, and anything else is a thing too.
const COUNTERS: &str = "一二两三四五六七八九十几半这那哪每上下本多整";

pub struct Shape {
    pub length: usize,
    pub cost: f32,
}

/// The names that the characters may start with.
pub fn starting(characters: &[char]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let mut add = |length, cost| shapes.push(Shape { length, cost });
    let cost_in = |table: &Table, index: usize| {
        let character = characters.get(index)?;
        Some(table.get(character.encode_utf8(&mut [0; 4])).map_or(ODD_CHARACTER, f32::from))
    };
    for (length, surname) in SURNAMES.starting(characters) {
        let surname = f32::from(surname);
        if let Some(only) = cost_in(&GIVEN_LAST, length) {
            add(length + 1, FULL_NAME + surname + only);
        }
        if let Some((first, last)) = cost_in(&GIVEN_FIRST, length).zip(cost_in(&GIVEN_LAST, length + 1)) {
            let is_doubled = characters[length] == characters[length + 1];
            add(length + 2, FULL_NAME + surname + if is_doubled { last + 5.0 } else { first + last });
        }
        for (title, _) in TITLES.starting(&characters[length..]) {
            add(length + title, WITH_TITLE + surname);
        }
    }
    for (length, _) in FOREIGN.starting(characters) {
        add(length, FOREIGN_NAME);
    }
    let [first, second, ..] = *characters else { return shapes };
    let given = |index| cost_in(&GIVEN_LAST, index).unwrap_or(ODD_CHARACTER);
    if let Some(surname) = SURNAMES.get(second.encode_utf8(&mut [0; 4])).map(f32::from) {
        match first {
            '老' | '小' => add(2, FAMILIAR_SURNAME + surname),
            '阿' | '大' => add(2, FAMILIAR_SURNAME + surname + 5.0),
            _ => {}
        }
    }
    if matches!(first, '小' | '阿') || first == second {
        add(2, FAMILIAR_GIVEN + given(1));
    } else if matches!(second, '哥' | '姐' | '叔' | '姨') {
        add(2, FAMILIAR_GIVEN + given(0) + 1.0);
    } else {
        add(2, BARE_GIVEN + cost_in(&GIVEN_FIRST, 0).unwrap_or(ODD_CHARACTER) + given(1));
    }
    shapes
}

/// What the text before it adds to the cost of a name that starts here.
pub fn cost_before(characters: &[char], start: usize) -> f32 {
    let last = characters[..start].last().copied();
    if BEFORE_A_PERSON.before(characters, start).is_some() {
        return -2.5;
    }
    let Some(last) = last.filter(|it| is_han(*it) || it.is_alphanumeric()) else { return -1.5 };
    match characters[start] {
        _ if !last.is_numeric() && !COUNTERS.contains(last) => 0.0,
        '张' | '周' => 10.0,
        _ => 2.0,
    }
}

/// What the text after it adds to the cost of a name that ends here.
pub fn cost_after(characters: &[char], end: usize) -> f32 {
    if AFTER_A_PERSON.after(characters, end).is_some() {
        -2.5
    } else if AFTER_A_THING.after(characters, end).is_some() {
        6.0
    } else {
        0.0
    }
}
