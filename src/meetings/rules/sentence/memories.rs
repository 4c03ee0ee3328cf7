//! An opening clause that only recalls or reports: "haven't seen Yasmin in 3 years", 上次没吃成, "it's Pia's birthday".

use std::ops::Range;

use super::line::{Line, Role};
use super::people::Mentions;
use super::places::CUES;
use super::vocabulary::{ASKING, SHIFTING, SOMEBODY, UNDOING};
use super::{activities, times};
use crate::language::phrases::Phrases;

/// With one of these, a verb or a place is in the past.
static DONE: Phrases = Phrases::new("了|刚|just");
static OPENINGS: Phrases = Phrases::new("last time|上次|上回|好久没|很久没|一直没|一直想|最近|难得|好不容易");

/// Only the opening clause, and only if more follows.
pub fn claim(line: &mut Line, mentions: &Mentions) {
    let clause = line.clause(&(0..0));
    let has_more = (clause.end..line.len()).any(|at| line.opens_word(at));
    if !has_more || !line.is_free(&clause) || line.holds(&clause, &SHIFTING) {
        return;
    }
    let names: Vec<_> = mentions.of_contacts(line).into_iter().filter(|name| clause.contains(&name.start)).collect();
    let is_recalling = line.starts(0, &OPENINGS) || is_report(line, mentions, &clause);
    match &names[..] {
        [] if is_recalling && !mentions.any_within(&clause) && !holds_time(line, &clause) => {
            line.claim_all(Role::Memory, clause);
        }
        [name] if is_missed(line, mentions, name, &clause) => {
            for words in [0..name.start, name.end..clause.end].into_iter().filter(|words| !words.is_empty()) {
                line.claim_all(Role::Filler, words);
            }
        }
        [name] if !holds_time(line, &clause) && !line.holds(&clause, &UNDOING) => {
            claim_news(line, mentions, name, clause);
        }
        _ => {}
    }
}

/// Whether the clause says how long it has been since the only contact of the sentence was seen.
fn is_missed(line: &Line, mentions: &Mentions, name: &Range<usize>, clause: &Range<usize>) -> bool {
    static UNSEEN: Phrases =
        Phrases::new("haven't seen|havent seen|not seen|haven't talked to|haven't spoken to|没见|没见到|没见过");
    static HOW_LONG: Phrases = Phrases::new("in|for|since|了");
    let rest = line.skip(name.end)..clause.end;
    let is_how_long = line.starts(rest.start, &HOW_LONG) && !rest.clone().any(|at| activities::starts(line, at));
    let is_alone = mentions.of_contacts(line).iter().all(|other| line.plain[other.clone()] == line.plain[name.clone()]);
    line.before(name.start, &UNSEEN).is_some() && is_alone && (rest.is_empty() || is_how_long)
}

/// "My flight got cancelled" or 孩子放假了, before a request that names its own contact.
fn is_report(line: &Line, mentions: &Mentions, clause: &Range<usize>) -> bool {
    static REPORTING: Phrases = Phrases::new("got|was|were|finally|finished|了");
    static BEARING: Phrases = Phrases::new(
        "if|unless|that|it|too|also|coming|joining|invite|cancel|move|reschedule|postpone|\
         如果|要是|万一|也|叫|带|算了|对了|取消|不约|改|推迟|延期",
    );
    let is_request = clause.clone().any(|at| activities::starts(line, at) || line.starts(at, &ASKING));
    let is_plain = line.holds(clause, &REPORTING) && !line.holds(clause, &BEARING) && !line.holds(clause, &CUES);
    is_plain && !is_request && !mentions.of_contacts(line).is_empty()
}

fn holds_time(line: &Line, clause: &Range<usize>) -> bool {
    clause.clone().any(|at| times::time_at(line, &line.free, at).is_some())
}

/// News of a contact whom the request then names again, or calls 他 or "her".
fn claim_news(line: &mut Line, mentions: &Mentions, name: &Range<usize>, clause: Range<usize>) {
    static AGAIN: Phrases = Phrases::new("with him|with her|约他|约她|请他|请她|跟他|跟她|和他|和她|给他|给她");
    static ANOTHER: Phrases = Phrases::new("的|'s|个|位|a|an|his|her");
    if clause.clone().any(|at| line.starts(at, &CUES) || activities::starts(line, at)) && !line.holds(&clause, &DONE) {
        return;
    }
    let is_same =
        |other: &Range<usize>| other.start > clause.end && line.plain[other.clone()] == line.plain[name.clone()];
    let news = line.skip(name.end)..clause.end;
    let is_of_another = line.holds(&news, &SOMEBODY) || line.holds(&news, &ANOTHER) || mentions.any_within(&news);
    if mentions.of_contacts(line).iter().any(is_same) && !line.holds(&clause, &SOMEBODY) {
        line.claim_all(Role::Memory, clause);
    } else if name.start == 0 && !news.is_empty() && !is_of_another && line.holds(&(clause.end..line.len()), &AGAIN) {
        line.claim_all(Role::Memory, news);
    }
}
