//! Reading availability as people say it. Every word must find its place in a clause, or the whole is refused.

mod hours;
mod tidying;
mod tokens;
mod vocabulary;
mod week;

use std::ops::Range;

use tidying::{Hint, clause, ends_clause};
use tokens::{Days, EVERY_DAY, Part, Token, WEEKEND};
use week::Clause;

use super::rules::{DAY, Minutes};
use crate::text;

#[derive(Default)]
struct Reader {
    done: Vec<Clause>,
    open: Clause,
    /// The `And` or `Comma` since the last days or hours.
    join: Option<Token>,
}

/// The free hours of each day from Monday, or the reason why the words give none.
pub fn read(words: &str) -> Result<[Vec<Range<Minutes>>; 7], String> {
    let unknown = |words: String| tr!("availability.unknown_words", words = text::cut(&text::inert_line(&words), 40));
    let (tokens, hints) = tidying::tidy(&tokens::read(words).map_err(unknown)?);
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
            (Token::And | Token::Comma | Token::Stop | Token::Except | Token::No | Token::Work | Token::Yes, _) => {
                reader.mark(*token, after)?;
                reader.open.takes_back |= hints[tokens.len() - rest.len()].takes_back;
                after
            }
            (Token::Otherwise, _) => {
                reader.begin_rest(after)?;
                after
            }
            _ => reader.read_hours(rest, &hints[tokens.len() - rest.len()..])?,
        };
    }
    reader.mark(Token::Stop, &[])?;
    if reader.done.is_empty() { Err(tr!("availability.incomplete")) } else { Ok(week::week_of(reader.done)) }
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
        if self.open.is_empty() {
            return;
        }
        let mut clause = std::mem::take(&mut self.open);
        clause.only_from = clause.only_from.filter(|place| self.done[*place].days() & clause.days() != 0);
        let is_bare_hours = clause.days == 0 && !clause.is_exception && !clause.is_rest;
        match &mut self.done[..] {
            // "Any day but Monday, 10 to 8": the hours are those of the days before the exception.
            [.., days, exception]
                if is_bare_hours
                    && exception.is_exception
                    && !days.is_exception
                    && days.hours.is_empty()
                    && days.days != WEEKEND =>
            {
                days.hours = clause.hours;
            }
            // 其他时间没空 is what is assumed anyway.
            _ if clause.is_rest && clause.is_exception && clause.hours.is_empty() => {}
            _ => self.done.push(clause),
        }
    }

    /// "Otherwise" opens a clause for the days not yet named, or ends one: `evenings otherwise`.
    fn begin_rest(&mut self, after: &[Token]) -> Result<(), String> {
        if !ends_clause(after) {
            self.close();
            self.join = None;
        }
        self.open.is_rest = true;
        if self.done.is_empty() || ends_clause(after) && self.open.is_empty() {
            Err(tr!("availability.incomplete"))
        } else {
            Ok(())
        }
    }

    fn mark(&mut self, token: Token, after: &[Token]) -> Result<(), String> {
        let is_work = token == Token::Work;
        let token = if is_work { Token::No } else { token };
        if self.open.is_rest && self.open.is_empty() && matches!(token, Token::Yes | Token::No | Token::Except) {
            self.open.days = EVERY_DAY;
        }
        match token {
            Token::Stop | Token::Comma | Token::Yes if self.open.is_empty() && self.open.is_exception => {
                return Err(tr!("availability.incomplete"));
            }
            Token::Stop => self.close(),
            // The "no" of "evenings, Thursday is busy" does not reach back over the comma.
            Token::Comma if (self.open.is_settled || !self.open.hours.is_empty()) && ends_in_no(clause(after)) => {
                self.close();
                self.join = None;
            }
            Token::Yes => self.open.is_settled = !self.open.is_empty(),
            // 除了周三都不行 turns everything round, and is too easily misread.
            Token::Except | Token::No if self.open.is_exception && (token == Token::No || self.open.is_empty()) => {
                return Err(tr!("availability.double_negative"));
            }
            Token::No if !self.open.is_empty() && self.join.is_none() => {
                self.open.is_exception = true;
                self.open.is_work = is_work;
                // "Monday I work 9-5" goes on, but 周三不行晚上可以 has turned.
                if !(self.open.hours.is_empty() && starts_hours(after) && !clause(after).contains(&Token::Yes)) {
                    self.close();
                }
            }
            Token::Except | Token::No => {
                let belongs = !self.open.is_empty() && !self.open.is_exception && self.join.is_none();
                self.close();
                self.open.is_exception = true;
                self.open.is_work = is_work;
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
        self.open.is_extra |= self.open.is_empty() && join == Some(Token::And);
        self.open.days |= days;
    }

    /// Takes the hours at the front of the tokens, and gives the tokens after them.
    fn read_hours<'a>(&mut self, tokens: &'a [Token], hints: &[Hint]) -> Result<&'a [Token], String> {
        if let [Token::Outside, rest @ ..] = tokens {
            let (span, after) = hours::read(rest)?;
            if span.end > DAY {
                return Err(tr!("availability.no_span"));
            }
            self.add_hours(0..span.start, after);
            self.open.hours.push(span.end..DAY);
            return Ok(after);
        }
        let usual = self.usual_hours(tokens).filter(|_| hints[0].is_partial);
        let amended = usual.and_then(|usual| hours::amend(usual, tokens));
        let (span, after) = amended.map_or_else(|| hours::read(tokens), Ok)?;
        let length = tokens.len() - after.len();
        self.add_hours(span, after);
        // "Mornings after 10" is no longer the whole morning.
        self.open.names_morning |= tokens[..length] == [Token::Part(Part::Morning)];
        self.open.names_morning &= self.open.hours.iter().any(|span| span.start == Part::Morning.hours().start);
        self.open.is_rough = matches!(tokens[..length], [Token::Part(_)]) && self.open.hours.len() == 1;
        self.open.is_only |= hints[..length].iter().any(|hint| hint.is_only);
        self.open.is_extra |= hints[..length].iter().any(|hint| hint.is_extra);
        Ok(after)
    }

    /// The span that `Fridays until 11` changes one end of.
    fn usual_hours(&self, tokens: &[Token]) -> Option<&Range<Minutes>> {
        let open = &self.open;
        if open.days == 0 || open.is_exception || !open.hours.is_empty() {
            return None;
        }
        let general = self.done.iter().rfind(|clause| !clause.is_exception)?;
        let [usual] = &general.hours[..] else { return None };
        let is_closed = usual.start > 0 && usual.end != DAY;
        let is_alike = open.days.is_power_of_two() && open.days & WEEKEND == 0
            || matches!(tokens, [_, Token::Clock { hour: 24, .. }, ..]);
        (open.is_within(general) || is_closed && is_alike).then_some(usual)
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

fn ends_in_no(clause: &[Token]) -> bool {
    clause.iter().skip(1).any(|token| matches!(token, Token::No | Token::Work))
}

fn starts_hours(tokens: &[Token]) -> bool {
    matches!(
        tokens,
        [Token::Part(_) | Token::Clock { .. } | Token::After | Token::Before | Token::Between | Token::Outside, ..]
    )
}

#[cfg(test)]
mod tests;
