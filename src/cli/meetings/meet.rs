//! `meet`: a proposal or a poll from one sentence. What the sentence leaves open is asked on a terminal, and fails
//! elsewhere.

use super::reading::{DryRunOutput, clash_lines, reading};
use crate::cli::Cli;
use crate::error::{Error, ErrorCode, Result};
use crate::i18n::Key;
use crate::language::when;
use crate::meetings::polls::Invitees;
use crate::meetings::rules::{LONGEST_MINUTES, LONGEST_TITLE, Part};
use crate::meetings::{Draft, Plan, Preview};
use crate::{meetings, text};

#[derive(clap::Args)]
pub struct Meet {
    #[arg(required = true)]
    sentence: Vec<String>,
    #[arg(long)]
    pub(in crate::cli) dry_run: bool,
    #[arg(long)]
    force: bool,
}

impl Cli {
    pub(in crate::cli) fn meet(&self, meet: &Meet) -> Result<()> {
        self.cx.identity()?;
        let mut plan = meetings::plan(&self.cx, &self.console.text(&meet.sentence)?)?;
        if meet.dry_run {
            return self.show_plan(&mut plan);
        }
        let (preview, force) = if self.console.can_ask() {
            self.settle_by_asking(&mut plan, meet.force)?
        } else {
            (meetings::preview(&self.cx, &plan)?, meet.force)
        };
        let (Some(invitees), Some(draft), []) = (&preview.invitees, &preview.draft, preview.gaps.as_slice()) else {
            return Err(refusal(&plan, &preview));
        };
        if !self.console.can_ask() {
            self.console.note(&reading(&plan, &preview).join("\n"));
        }
        match (invitees, draft) {
            (Invitees::One(person), Draft::Offer(offer)) => {
                let (meeting, message) = meetings::propose(&self.cx, person, offer, force)?;
                self.deliver_move(&meeting, message)
            }
            (_, Draft::Poll(draft)) => self.open_poll(invitees, draft, force),
            (_, Draft::Offer(_)) => Err(refusal(&plan, &preview)),
        }
    }

    /// A name that is nobody's fails as it would in earnest. Any other gap is shown with the rest.
    fn show_plan(&self, plan: &mut Plan) -> Result<()> {
        if self.console.can_ask() && plan.question(Part::Person).is_none() {
            for who in &mut plan.people {
                *who = self.known_party(who)?.who();
            }
        }
        let preview = meetings::preview(&self.cx, plan)?;
        if preview.unknown_name().is_some() {
            return Err(refusal(plan, &preview));
        }
        for line in clash_lines(&preview.clashes(&self.cx)?) {
            self.console.warn(&line);
        }
        let questions = preview.gaps.iter().map(|gap| gap.reason.to_string());
        self.console
            .result(|| DryRunOutput::of(plan, &preview), || reading(plan, &preview).into_iter().chain(questions))
    }

    /// Returns what the user has confirmed, and whether a clash is thereby allowed.
    fn settle_by_asking(&self, plan: &mut Plan, force: bool) -> Result<(Preview, bool)> {
        let first = meetings::preview(&self.cx, plan)?;
        if !first.gaps.is_empty() {
            self.console.note(&reading(plan, &first).join("\n"));
        }
        loop {
            let preview = self.fill_gaps(plan)?;
            let clashes = preview.clashes(&self.cx)?;
            let warnings = clash_lines(&clashes);
            let is_blocked = clashes.iter().all(|(_, titles)| !titles.is_empty());
            self.console.note(&[reading(plan, &preview), warnings.clone()].concat().join("\n"));
            if !self.console.confirm(&tr!("cli.send_it"), force || !is_blocked)? {
                self.correct(plan, preview.is_poll)?;
            } else if force || clash_lines(&preview.clashes(&self.cx)?).iter().all(|line| warnings.contains(line)) {
                // A clash that has come up while the question was open is not one that the user has allowed.
                return Ok((preview, force || is_blocked));
            }
        }
    }

    fn fill_gaps(&self, plan: &mut Plan) -> Result<Preview> {
        // An unknown name gets a question of its own, which spares the user typing the others again.
        let is_unknown = |who: &String| plan.people.contains(who) && self.cx.addressee(who).is_err();
        plan.doubts.retain(|doubt| doubt.part != Part::Person || !is_unknown(&doubt.words));
        loop {
            let preview = meetings::preview(&self.cx, plan)?;
            let Some(gap) = preview.gaps.first() else { return Ok(preview) };
            if matches!(gap.reason.code, ErrorCode::NoMatch(_)) {
                self.ask_about_a_name(plan)?;
                continue;
            }
            self.console.note(&gap.reason.to_string());
            if plan.minutes.is_some_and(|minutes| !(1..=LONGEST_MINUTES).contains(&minutes)) {
                self.ask_length(plan)?;
            } else if plan.title.chars().count() > LONGEST_TITLE {
                plan.title = self.console.ask(&tr!("meeting_commands.ask.title"))?;
            } else {
                self.ask_part(plan, gap.part, preview.is_poll)?;
            }
        }
    }

    /// Settles the first name that is not exactly one contact's or group's, and keeps the others.
    fn ask_about_a_name(&self, plan: &mut Plan) -> Result<()> {
        let Some(index) = plan.people.iter().position(|who| self.cx.addressee(who).is_err()) else { return Ok(()) };
        let who = plan.people.remove(index);
        let meant = match self.party(&who) {
            Ok(party) => party.who(),
            Err(error) if matches!(error.code, ErrorCode::NoMatch(_)) => {
                if let Err(reason) = self.cx.addressee(&who) {
                    self.console.note(&reason.to_string());
                }
                self.console.ask(&tr!("meeting_commands.ask.instead", name = text::inert_line(&who)))?
            }
            Err(error) => return Err(error),
        };
        if !meant.is_empty() {
            plan.people.insert(index, meant);
        }
        Ok(())
    }

    fn ask_part(&self, plan: &mut Plan, part: Part, is_poll: bool) -> Result<()> {
        let ask = |key: Key| self.console.ask(&tr!(key));
        match part {
            Part::Person => plan.people = self.names_in(&non_empty(ask(key!("meeting_commands.ask.people"))?)?),
            Part::Time => plan.time_words = non_empty(ask(key!("meeting_commands.ask.time"))?)?,
            Part::Place if is_poll => plan.place = ask(key!("meeting_commands.ask.place_if_any"))?,
            Part::Place => plan.place = non_empty(ask(key!("meeting_commands.ask.place"))?)?,
        }
        plan.settle(part);
        Ok(())
    }

    fn names_in(&self, answer: &str) -> Vec<String> {
        meetings::names::read(&self.cx, &[], answer).into_iter().map(|(name, _)| name).collect()
    }

    /// An empty answer is the usual length.
    fn ask_length(&self, plan: &mut Plan) -> Result<()> {
        loop {
            let answer = self.console.ask(&tr!("meeting_commands.ask.length"))?;
            match (!answer.is_empty()).then(|| when::length(&answer)).transpose() {
                Ok(minutes) => {
                    plan.minutes = minutes;
                    return Ok(());
                }
                Err(refusal) => self.console.note(&refusal.to_string()),
            }
        }
    }

    fn correct(&self, plan: &mut Plan, is_poll: bool) -> Result<()> {
        match text::fold(&self.console.ask(&tr!("meeting_commands.ask.correction"))?).as_str() {
            "1" => self.ask_part(plan, Part::Person, is_poll)?,
            "2" => self.ask_part(plan, Part::Time, is_poll)?,
            "3" => self.ask_part(plan, Part::Place, is_poll)?,
            "4" => plan.wishes = self.console.ask(&tr!("meeting_commands.ask.notes"))?,
            "5" => plan.title = self.console.ask(&tr!("meeting_commands.ask.title"))?,
            "6" => self.ask_length(plan)?,
            _ => return Err(Error::failed(phrase!("cli.cancelled"))),
        }
        Ok(())
    }
}

/// Every question, and the reading so far.
fn refusal(plan: &Plan, preview: &Preview) -> Error {
    let code = preview.unknown_name().map_or(ErrorCode::Usage, |error| error.code.clone());
    let questions: Vec<_> = preview.gaps.iter().map(|gap| gap.reason.to_string()).collect();
    reading(plan, preview).into_iter().fold(Error::new(code, questions.join("\n")), Error::and)
}

/// An empty answer gives up.
fn non_empty(answer: String) -> Result<String> {
    if answer.is_empty() { Err(Error::failed(phrase!("cli.cancelled"))) } else { Ok(answer) }
}
