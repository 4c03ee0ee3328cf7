//! What the user can do in the Agents view. A grant, revoking and resetting are confirmed first.

use chrono::Local;
use ratatui::text::Line;

use super::narrowing::NarrowingPicker;
use super::view::verdict;
use super::{Pane, Setting};
use crate::api::Grant;
use crate::client::rights::{self, RightsChange, RightsView};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::Choice;

const DIALOG_WIDTH: u16 = 66;

impl App {
    pub fn act_on_agent(&mut self, action: Action) {
        let Some(agent) = self.agents.agent().cloned() else { return };
        match action {
            Action::OpenAgent => self.agents.pane = Pane::Rights,
            Action::ChangeRight => self.change_setting(agent),
            Action::ShowActivity => self.show_activity(),
            Action::RevokeAgent => self.ask_to_revoke(agent),
            Action::ResetAgent => self.ask_to_reset(agent.name),
            _ => {}
        }
    }

    fn change_setting(&mut self, agent: RightsView) {
        let Some(&setting) = self.agents.settings().get(self.agents.setting_index()) else { return };
        match setting {
            Setting::Waiting => self.review_requests_of(&agent.name),
            Setting::ReadOnly => {
                let read_only = Some(!agent.read_only);
                self.change_rights(agent.name, move |_| RightsChange { read_only, ..RightsChange::default() });
            }
            Setting::Sees => self.open(NarrowingPicker::new(self, &agent)),
            Setting::Grant(grant) if agent.grants.contains(&grant) => self.set_grant(agent.name, grant, false),
            Setting::Grant(grant) => {
                let question = tr!("agents.grant_question", agent = agent.name, what = tr!(grant.description()));
                let give = move |app: &mut App| app.set_grant(agent.name, grant, true);
                self.confirm_change(tr!("agents.grant"), question, give);
            }
        }
    }

    fn set_grant(&mut self, name: String, grant: Grant, is_given: bool) {
        self.change_rights(name, move |RightsView { mut grants, .. }| {
            grants.retain(|other| *other != grant);
            grants.extend(is_given.then_some(grant));
            RightsChange { grants: Some(grants), ..RightsChange::default() }
        });
    }

    fn ask_to_revoke(&mut self, agent: RightsView) {
        let question = tr!("agents.revoke_question", agent = agent.name);
        let revoke = |_| RightsChange { is_revoked: Some(true), ..RightsChange::default() };
        self.confirm_change(tr!("agents.revoke"), question, move |app| app.change_rights(agent.name, revoke));
    }

    fn ask_to_reset(&mut self, name: String) {
        let question = tr!("agents.reset_question", agent = name);
        let reset = |_| RightsChange {
            grants: Some(Vec::new()),
            read_only: Some(false),
            only: Some(None),
            is_revoked: Some(false),
        };
        self.confirm_change(tr!("agents.reset"), question, move |app| app.change_rights(name, reset));
    }

    fn confirm_change(&mut self, verb: String, question: String, change: impl FnOnce(&mut App) + 'static) {
        let dialog = Choice::new(verb.clone(), move |width, theme| wrapped(&question, width, theme.text));
        self.open(dialog.button(verb, Some('y'), change).or_by_default(tr!("dialog.cancel_button")));
    }

    /// `change` gets the rights as they are stored now, so that what another program has changed meanwhile stays.
    pub(super) fn change_rights(
        &mut self,
        name: String,
        change: impl FnOnce(RightsView) -> RightsChange + Send + 'static,
    ) {
        self.work_first(
            move |cx| rights::change(cx, &name, change(rights::find(cx, &name)?)),
            |app, changed| {
                app.agents.note_change();
                match changed {
                    Ok(agent) => app.on_rights_changed(agent),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }

    /// The next key may come before the next load.
    fn on_rights_changed(&mut self, agent: RightsView) {
        self.show_toast(tr!("activity.with_subject", what = agent.name, subject = agent.in_brief()));
        if let Some(listed) = self.agents.agents.iter_mut().flatten().find(|listed| listed.name == agent.name) {
            *listed = agent;
        }
    }

    fn show_activity(&mut self) {
        let Some(line) = self.agents.activity().and_then(|it| it.get(self.agents.entry_index)).cloned() else { return };
        let title = line.at.with_timezone(&Local).format("%Y-%m-%d %H:%M:%S").to_string();
        let dialog = Choice::new(title, move |width, theme| {
            let (mark, word) = verdict(&line, theme);
            let mut lines = wrapped(&line.what, width, theme.strong);
            lines.push(Line::from(vec![mark, " ".into(), word, span(format!(" · {}", line.action), theme.muted)]));
            if !line.reason.is_empty() {
                lines.push(Line::default());
                lines.extend(wrapped(&line.reason, width, theme.text));
            }
            lines
        });
        self.open(dialog.wide(DIALOG_WIDTH).or(tr!("dialog.close_button")));
    }
}
