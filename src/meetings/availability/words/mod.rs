//! Reading availability as people say it. Every word must find its place in a clause, or the whole is refused.

mod hours;
mod tokens;

use std::ops::Range;

use tokens::{Days, EVERY_DAY, Token, WEEKEND};

use super::rules::{DAY, Minutes};
use crate::text;

/// Some hours of some days. No days means every day, and no hours all day.
#[derive(Debug, Default)]
pub struct Clause {
    days: Days,
    pub hours: Vec<Range<Minutes>>,
    pub is_exception: bool,
    /// For an exception that belongs to one clause: that clause's place.
    pub only_from: Option<usize>,
    hours_came_first: bool,
    /// Something like 可以 has rounded it off.
    is_settled: bool,
}

impl Clause {
    pub fn days(&self) -> Days {
        if self.days == 0 { EVERY_DAY } else { self.days }
    }

    /// Each minute that it covers, counted from the start of Monday.
    pub fn minutes(&self) -> impl Iterator<Item = usize> {
        let hours = self.hours.iter().cloned().chain(self.hours.is_empty().then_some(0..DAY));
        let days = (0..7).filter(|day| self.days() & (1 << day) != 0);
        days.flat_map(move |day: u32| hours.clone().flatten().map(move |minute| (day * DAY + minute) as usize))
    }

    fn is_empty(&self) -> bool {
        self.days == 0 && self.hours.is_empty()
    }
}

#[derive(Default)]
struct Reader {
    done: Vec<Clause>,
    open: Clause,
    /// The `And` or `Comma` since the last days or hours.
    join: Option<Token>,
}

/// The clauses, or the reason why there are none.
pub fn read(words: &str) -> Result<Vec<Clause>, String> {
    let unknown = |words: String| tr!("availability.unknown_words", words = text::cut(&text::inert_line(&words), 40));
    let tokens = tokens::read(words).map_err(unknown)?;
    let mut reader = Reader::default();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        rest = match (token, after) {
            (
                Token::After | Token::Between,
                [Token::Days(first), Token::To | Token::And | Token::Before, Token::Days(last), after @ ..],
            )
            | (Token::Days(first), [Token::To | Token::Before, Token::Days(last), after @ ..]) => {
                reader.add_days(days_between(*first, *last)?, after);
                after
            }
            (Token::Days(days), _) => {
                reader.add_days(*days, after);
                after
            }
            (Token::And | Token::Comma | Token::Stop | Token::Except | Token::No | Token::Yes, _) => {
                reader.mark(*token)?;
                after
            }
            _ => {
                let (span, after) = hours::read(rest)?;
                reader.add_hours(span, after);
                after
            }
        };
    }
    reader.mark(Token::Stop)?;
    if reader.done.is_empty() { Err(tr!("availability.incomplete")) } else { Ok(reader.done) }
}

/// Friday to Monday goes round the weekend.
fn days_between(first: Days, last: Days) -> Result<Days, String> {
    if !first.is_power_of_two() || !last.is_power_of_two() {
        return Err(tr!("availability.incomplete"));
    }
    let from_first = EVERY_DAY & !(first - 1);
    let up_to_last = last | (last - 1);
    Ok(if first <= last { from_first & up_to_last } else { from_first | up_to_last })
}

impl Reader {
    fn close(&mut self) {
        if !self.open.is_empty() {
            let mut clause = std::mem::take(&mut self.open);
            clause.only_from = clause.only_from.filter(|place| self.done[*place].days() & clause.days() != 0);
            self.done.push(clause);
        }
    }

    fn mark(&mut self, token: Token) -> Result<(), String> {
        match token {
            Token::Stop | Token::Comma | Token::Yes if self.open.is_empty() && self.open.is_exception => {
                return Err(tr!("availability.incomplete"));
            }
            Token::Stop => self.close(),
            Token::Yes => self.open.is_settled = !self.open.is_empty(),
            // 除了周三都不行 turns everything round, and is too easily misread.
            Token::Except | Token::No if self.open.is_exception && (token == Token::No || self.open.is_empty()) => {
                return Err(tr!("availability.double_negative"));
            }
            Token::No if !self.open.is_empty() && self.join.is_none() => {
                self.open.is_exception = true;
                self.close();
            }
            Token::Except | Token::No => {
                let belongs = !self.open.is_empty() && !self.open.is_exception && self.join.is_none();
                self.close();
                self.open.is_exception = true;
                self.open.only_from = belongs.then(|| self.done.len() - 1);
            }
            _ => self.join = self.join.filter(|join| *join == Token::Comma).or(Some(token)),
        }
        Ok(())
    }

    fn add_days(&mut self, days: Days, after: &[Token]) {
        let open = &self.open;
        let join = self.join.take();
        let after_comma = join == Some(Token::Comma);
        let is_group = !days.is_power_of_two();
        let carries_on = if open.is_empty() {
            true
        } else if open.days == 0 {
            // "After 7pm on weekdays", but not "evenings and weekends".
            join.is_none() || after_comma && days != WEEKEND && !open.is_exception && !starts_hours(after)
        } else if open.is_settled || !open.hours.is_empty() && (!open.hours_came_first || starts_hours(after)) {
            false
        } else if open.is_exception {
            let offered = self.done.iter().filter(|it| !it.is_exception).map(Clause::days).reduce(|a, b| a | b);
            days & !offered.unwrap_or(EVERY_DAY) == 0
                && !(after_comma && starts_hours(after))
                && (!is_group || join == Some(Token::And))
        } else {
            // "Mon, Wed after 7pm" is one list; "weekends, Friday evening" is not.
            let ends_here = open.hours.is_empty() && open.days == WEEKEND;
            !ends_here && !(after_comma && (is_group || open.days.count_ones() >= 5))
        };
        if !carries_on {
            // "Except Monday morning and Friday evening" is two exceptions.
            let still_excepting = open.is_exception && join == Some(Token::And) && !open.hours.is_empty() && !is_group;
            self.close();
            self.open.is_exception = still_excepting;
        }
        self.open.days |= days;
    }

    fn add_hours(&mut self, span: Range<Minutes>, after: &[Token]) {
        let open = &self.open;
        let join = self.join.take();
        let has_own_days = matches!(after, [Token::Days(_), rest @ ..] if !starts_hours(rest));
        let is_whole = open.hours_came_first && open.days != 0;
        let stands_apart = match join {
            Some(Token::Comma) if open.is_exception || open.is_settled => true,
            // "Weekends, evenings" is the set phrase turned round.
            Some(_) if open.days == WEEKEND && open.hours.is_empty() && span == (18 * 60..DAY) => true,
            Some(_) => is_whole || open.days != 0 && has_own_days || open.hours.is_empty() && join == Some(Token::And),
            None => false,
        };
        if stands_apart {
            self.close();
        }
        self.open.hours_came_first |= self.open.is_empty();
        // "After 7pm in the evening" narrows what was said; 上午下午 adds to it.
        match self.open.hours.last_mut().filter(|last| join.is_none() && last.start < span.end && span.start < last.end)
        {
            Some(last) => *last = last.start.max(span.start)..last.end.min(span.end),
            None => self.open.hours.push(span),
        }
    }
}

fn starts_hours(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Part(_) | Token::Clock { .. } | Token::After | Token::Before | Token::Between, ..])
}

#[cfg(test)]
mod tests;
