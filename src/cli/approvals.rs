//! `approvals`: what agents have asked for, for a user without the screen.

use super::Cli;
use crate::client::approvals::ApprovalView;
use crate::client::approvals::ops::{ApprovalsApprove, ApprovalsDismiss, ApprovalsGet, ApprovalsList};
use crate::error::Result;
use crate::ops::Limit;
use crate::{files, messaging};

#[derive(clap::Subcommand)]
pub enum ApprovalsAction {
    Show {
        #[arg(value_name = "ID")]
        approval: String,
    },
    Approve {
        #[arg(value_name = "ID")]
        approval: String,
    },
    Dismiss {
        #[arg(value_name = "ID")]
        approval: String,
    },
}

impl Cli {
    pub(super) fn approvals(&self, action: Option<ApprovalsAction>) -> Result<()> {
        match action {
            None => {
                let waiting = self.perform(ApprovalsList { offset: None, limit: Some(Limit::All) })?.items;
                if !self.console.json {
                    self.console.note(&if waiting.is_empty() { tr!("approval.none") } else { tr!("approval.how") });
                }
                self.console.result(|| &waiting, || waiting.iter().flat_map(lines))
            }
            Some(ApprovalsAction::Show { approval: id }) => self.answer(ApprovalsGet { id }, lines),
            Some(ApprovalsAction::Approve { approval: id }) => self.approve(id),
            Some(ApprovalsAction::Dismiss { approval: id }) => {
                self.answer(ApprovalsDismiss { id }, |_| vec![tr!("approval.dismissed")])
            }
        }
    }

    /// An id stands for one request as it was shown, so naming it is the user's yes.
    fn approve(&self, id: String) -> Result<()> {
        if !self.console.json {
            self.console.note(&lines(&self.perform(ApprovalsGet { id: id.clone() })?).join("\n"));
        }
        let before = self.cx.read(|db| db.last_position())?;
        let approved = self.with_server(|| self.perform(ApprovalsApprove { id }))?;
        self.console.result(|| &approved, || [tr!("approval.approved")])?;
        if self.cx.find_identity()?.is_none() {
            return Ok(());
        }
        let mut queued = messaging::outbox(&self.cx)?;
        queued.retain(|message| message.position > before);
        for message in &mut queued {
            self.moving_files(|progress| files::deliver(&self.cx, message, progress))?;
            if let messaging::model::Delivery::Failed(failure) = &message.delivery {
                return Err(crate::error::Error::failed(phrase!("cli.not_sent", reason = failure)));
            }
        }
        self.with_server(|| messaging::deliver_updates(&self.cx))
    }
}

/// Each line of the request is marked, so that none of its words can pass for another request.
pub(super) fn lines(approval: &ApprovalView) -> Vec<String> {
    let heading = format!("[{}] {}", approval.id, approval.headline());
    let details = [&approval.summary, &approval.error].into_iter().flatten().flat_map(|words| words.lines());
    let result = approval.result.iter().map(ToString::to_string);
    std::iter::once(heading).chain(details.map(str::to_owned).chain(result).map(|line| format!("  │ {line}"))).collect()
}
