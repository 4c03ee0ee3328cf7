//! Asking the user for what an agent may not do by itself.
//!
//! Whatever needs a grant says what it is about to do, at the point where it knows. For an agent without the grant that
//! is an error, which undoes the transaction, and the request is stored afterwards. The user's yes runs the request again,
//! and it passes the same point only if it says the same.

use serde_json::Value;

use super::context::Context;
use super::database::approvals::{Approval, StoredRequest};
use super::deferred::Deferred;
use crate::api::{ApprovalState, Grant};
use crate::error::{Error, ErrorCode, Result};
use crate::i18n::{Language, Phrase};

const MOST_OF_ONE_AGENT: usize = 200;
const MOST_IN_ALL: usize = 1_000;

pub struct ApprovalRequest {
    method: &'static str,
    params: Value,
    lines: Vec<Phrase>,
    details: Vec<Phrase>,
    body: String,
}

impl ApprovalRequest {
    /// `params` must mean the same whenever they are run: ids for names, and whole dates for words such as "tomorrow".
    /// The lines must name all that could change meanwhile, and have nothing in them that is translated already.
    pub fn new(method: &'static str, params: Value, headline: Phrase) -> Self {
        Self { method, params, lines: vec![headline], details: Vec::new(), body: String::new() }
    }

    pub fn and(mut self, lines: impl IntoIterator<Item = Phrase>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// For what the params fix anyway. These lines are not compared.
    pub fn noting(self, details: Vec<Phrase>) -> Self {
        Self { details, ..self }
    }

    /// The same, for words of any length.
    pub fn with_body(self, body: String) -> Self {
        Self { body, ..self }
    }

    fn text(&self, language: Language) -> String {
        let lines = self.lines.iter().map(|phrase| line(phrase, language));
        // A blank line is where the body begins.
        lines.filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// A line break in a name must not pass for a line of ours.
fn line(phrase: &Phrase, language: Language) -> String {
    crate::text::inert_line(&phrase.in_language(language)).into_owned()
}

impl Context {
    /// Returns if the caller may go ahead, and otherwise puts the request to the user.
    pub fn ask(&self, grant: Grant, request: impl FnOnce() -> Result<ApprovalRequest>) -> Result<()> {
        if self.caller.approved.is_some() {
            return self.check_approved(&request()?);
        }
        self.refuse_repeated_request()?;
        if self.has_grant(grant)? {
            return Ok(());
        }
        Err(self.hold(grant.name(), request()?, Vec::new()))
    }

    /// Refuses what is no longer as the user saw it.
    pub fn check_approved(&self, request: &ApprovalRequest) -> Result<()> {
        if self.caller.approved.as_ref() == Some(&request.text(Language::En)) {
            return Ok(());
        }
        Err(Error::failed(phrase!("approval.changed")))
    }

    /// A repeat under the same key must not do again what the user has approved meanwhile.
    pub fn refuse_repeated_request(&self) -> Result<()> {
        let (Some(agent), Some(key)) = (self.caller.holder(), &self.caller.idempotency_key) else { return Ok(()) };
        let Some(earlier) = self.read(|db| db.approval_with_key(&agent, key))? else { return Ok(()) };
        if earlier.state == ApprovalState::Waiting {
            return Err(Error::awaiting(earlier.id));
        }
        let words = phrase!("approval.was_answered", id = earlier.id, state = earlier.state.label());
        Err(Error::new(ErrorCode::NeedsApproval(earlier.id), words))
    }

    /// Keeps the request for the user, and gives the error that tells the agent so.
    pub fn hold(&self, kind: &str, request: ApprovalRequest, reasons: Vec<Phrase>) -> Error {
        match self.keep(kind, request, &reasons) {
            Ok(id) => reasons.into_iter().fold(Error::awaiting(id), Error::and),
            Err(error) => error,
        }
    }

    fn keep(&self, kind: &str, request: ApprovalRequest, reasons: &[Phrase]) -> Result<String> {
        let caller = &self.caller;
        let agent = caller.holder().unwrap_or_default();
        let details = request.details.iter().chain(reasons);
        let stored = StoredRequest {
            english: request.text(Language::En),
            chinese: request.text(Language::Zh),
            details: details.map(|detail| [Language::En, Language::Zh].map(|it| line(detail, it))).collect(),
            method: request.method.to_owned(),
            params: request.params,
            body: request.body,
            name: caller.name.clone(),
            registered_as: caller.agent.clone(),
            workflow: caller.workflow.clone(),
            narrowing: caller.narrowing.clone(),
        };
        let idempotency_key = caller.idempotency_key.clone();
        if idempotency_key.is_none()
            && let Some(id) = self.read(|db| db.waiting_twin(&agent, &stored))?
        {
            return Ok(id);
        }

        let mut deferred = self.thread.deferred.borrow().clone();
        deferred.retain(|it| matches!(it, Deferred::Approval(..)));
        // A change may be rolled back and run a second time.
        for earlier in &deferred {
            if let Deferred::Approval(earlier, _) = earlier
                && earlier.request.as_ref() == Some(&stored)
                && earlier.idempotency_key == idempotency_key
            {
                return Ok(earlier.id.clone());
            }
        }
        let (own, all) =
            self.read(|db| Ok((db.count_waiting_approvals(Some(&agent))?, db.count_waiting_approvals(None)?)))?;
        if own + deferred.len() >= MOST_OF_ONE_AGENT || all >= MOST_IN_ALL {
            return Err(self.refuse(kind, request.method, tr!("approval.too_many", count = own.max(all))));
        }

        let id = format!("ap_{:010x}", fastrand::u64(..1 << 40));
        let approval = Approval {
            id: id.clone(),
            agent,
            kind: kind.to_owned(),
            state: ApprovalState::Waiting,
            at: chrono::Utc::now(),
            idempotency_key,
            request: Some(stored),
            result: None,
            error: None,
        };
        self.defer(Deferred::Approval(Box::new(approval), caller.cause.clone()));
        Ok(id)
    }
}
