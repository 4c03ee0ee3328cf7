//! Words directly before a contact's name that say who that is: "my friend Tom", 实习生小邹.

use std::ops::Range;

use super::line::Line;
use super::vocabulary::GRAMMAR;
use crate::language::phrases::{Phrases, is_letter};
use crate::text::is_han;

static ROLES: Phrases = Phrases::new(
    "friend|old friend|mate|buddy|colleague|coworker|boss|manager|client|neighbour|neighbor|cousin|sister|brother|\
     hr|pm|ceo|cto|cfo|coo|vp|qa|ui|bd|leader|mentor|\
     朋友|老朋友|好朋友|男朋友|女朋友|好友|同学|老同学|同事|前同事|新同事|室友|邻居|客户|中介|房东|工头|师傅|教练|律师|\
     医生|表哥|表姐|表弟|表妹|堂哥|堂姐|堂弟|堂妹|师兄|师姐|师弟|师妹|学长|学姐|学弟|学妹|闺蜜|哥们|兄弟|发小|老乡|\
     同桌|搭档|徒弟|侄子|侄女|外甥|甲方|乙方|老板|领导|运营|产品|设计|开发|测试|前端|后端|研发|算法|运维|技术|财务|\
     法务|商务|会计|销售|市场|采购|行政|人事|客服|猎头|私教|司机|导游|编辑|记者|秘书",
);
/// The last character of a job or a tie, as in 投资人, 供应商 and 施工方.
const ENDINGS: &str = "生师员人方长理监友商官管问任";
static TEAMS: Phrases = Phrases::new("部|部的|部门的|组的|团队的|公司的");
static OWNERS: Phrases = Phrases::new("my|our");

/// Where a role that ends at the name may start, the likeliest first. Only a word such as 约 before it can tell.
pub fn starts(line: &Line, name: usize, holds_name: impl Fn(&Range<usize>) -> bool) -> Vec<usize> {
    let end = line.skip_back(name);
    let is_plain =
        |at: usize| line.is(at, |it| is_han(it) && it != '个') && (at + 1 == end || !line.starts(at, &GRAMMAR));
    let is_job = end > 0 && line.is(end - 1, |it| ENDINGS.contains(it));
    let may_be_longer = is_job || line.before(name, &TEAMS).is_some() || known(line, name).is_some();
    let chinese = (0..end).rev().take(6).take_while(|at| may_be_longer && is_plain(*at)).skip(1);
    let guessed = chinese.chain(english(line, end)).filter(|start| !holds_name(&(*start..end)));
    known(line, name).into_iter().chain(guessed).collect()
}

pub fn known(line: &Line, name: usize) -> Option<usize> {
    line.before(name, &ROLES)
}

/// "My" and up to two plain words.
fn english(line: &Line, end: usize) -> Option<usize> {
    let is_plain = |at: &usize| line.is(*at, |it| is_letter(it) || " -".contains(it));
    let start = (0..end).rev().take_while(is_plain).find(|at| line.starts(*at, &OWNERS))?;
    let role = line.skip(line.word_end(start))..end;
    let spaces = line.plain.get(role.clone())?.iter().filter(|it| **it == ' ').count();
    let is_joined = role.clone().any(|at| line.filler_end(at).is_some());
    (spaces < 2 && !is_joined && !line.holds(&role, &GRAMMAR)).then_some(start)
}
