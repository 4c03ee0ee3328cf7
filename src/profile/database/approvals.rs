//! What agents have asked the user for.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::columns::{Json, stored_by_name, time};
use super::{Audit, Db, Outcome};
use crate::api::event::{Cause, Event};
use crate::api::{ApprovalChange, ApprovalState, Caller, Narrowing};
use crate::error::Result;
use crate::i18n::Language;
use crate::time::Time;

/// How long a request waits, and how long after that its answer can be looked up.
const KEPT: chrono::Duration = chrono::Duration::days(7);

#[derive(Debug, Clone, PartialEq)]
pub struct Approval {
    pub id: String,
    /// Whose rights it goes by.
    pub agent: String,
    pub kind: String,
    pub state: ApprovalState,
    pub at: Time,
    pub idempotency_key: Option<String>,
    /// Only while it waits: it may hold a message's words.
    pub request: Option<StoredRequest>,
    /// What the operation gave, once it was approved.
    pub result: Option<Value>,
    pub error: Option<String>,
}

/// All that it takes to show a request and to carry it out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredRequest {
    pub method: String,
    pub params: Value,
    /// In both languages, since the agent's need not be the user's.
    pub english: String,
    pub chinese: String,
    /// Further lines in the same two, such as why it has to wait.
    pub details: Vec<[String; 2]>,
    /// What stands beneath either: the words of a message, or a workflow.
    pub body: String,
    pub name: Option<String>,
    pub registered_as: Option<String>,
    pub workflow: Option<String>,
    pub narrowing: Narrowing,
}

impl StoredRequest {
    /// What would happen. It holds others' words, so it is not safe for a terminal.
    pub fn summary(&self) -> String {
        let is_chinese = Language::current() == Language::Zh;
        let mut lines = vec![self.headlines()];
        lines.extend(self.details.iter().map(|detail| detail[usize::from(is_chinese)].as_str()));
        format!("{}\n\n{}", lines.join("\n"), self.body).trim_end().to_owned()
    }

    fn headlines(&self) -> &str {
        if Language::current() == Language::Zh { &self.chinese } else { &self.english }
    }

    /// The agent that asked, with the user's yes to exactly this.
    pub fn approved_caller(&self) -> Caller {
        Caller {
            name: self.name.clone(),
            agent: self.registered_as.clone(),
            workflow: self.workflow.clone(),
            narrowing: self.narrowing.clone(),
            approved: Some(self.english.clone()),
            ..Caller::USER
        }
    }
}

impl Approval {
    fn change(&self) -> ApprovalChange {
        ApprovalChange { id: self.id.clone(), agent: self.agent.clone(), kind: self.kind.clone(), state: self.state }
    }
}

stored_by_name!(ApprovalState);

impl Db<'_> {
    pub fn add_approval(&self, approval: &Approval, cause: Option<&Cause>) -> Result<()> {
        let Approval { id, agent, kind, state, at, idempotency_key, request, .. } = approval;
        let sql = "INSERT INTO approvals (id, agent, kind, state, at, idempotency_key, request)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, (id, agent, kind, state, at.timestamp_millis(), idempotency_key, request.as_ref().map(Json)))?;
        let lines = request.iter().flat_map(|request| request.headlines().lines()).map(str::trim);
        self.audit(&Audit::new(Some(agent), kind, id, Outcome::Asked, &lines.collect::<Vec<_>>().join(" ")))?;
        self.log_caused(Event::ApprovalRequested(approval.change()), cause)?;
        Ok(())
    }

    /// Stores its state, result and error. Returns false if it has been answered already.
    pub fn settle_approval(&self, approval: &Approval) -> Result<bool> {
        let Approval { id, state, result, error, .. } = approval;
        let sql = "UPDATE approvals SET state = ?, result = ?, error = ?, request = NULL WHERE id = ? AND state = ?";
        if self.run(sql, (state, result.as_ref().map(Json), error, id, ApprovalState::Waiting))? == 0 {
            return Ok(false);
        }
        self.audit_answer(&approval.agent, id, *state, error.as_deref())?;
        self.log(Event::ApprovalAnswered(approval.change()))?;
        Ok(true)
    }

    pub fn audit_answer(&self, agent: &str, id: &str, state: ApprovalState, error: Option<&str>) -> Result<()> {
        let outcome = match state {
            ApprovalState::Approved => Outcome::Done,
            ApprovalState::Failed => Outcome::Failed,
            _ => Outcome::Refused,
        };
        self.audit(&Audit::new(Some(agent), "approval", id, outcome, error.unwrap_or(state.into())))
    }

    /// The agent and the answer, for a request that is kept elsewhere while it waits.
    pub fn audited_answer(&self, id: &str) -> Result<Option<(String, ApprovalState)>> {
        let sql =
            "SELECT agent, outcome FROM audit WHERE action = 'approval' AND subject = ? ORDER BY key DESC LIMIT 1";
        self.one(sql, [id], |row| {
            let is_approved = row.get::<_, Outcome>(1)? == Outcome::Done;
            Ok((row.get(0)?, if is_approved { ApprovalState::Approved } else { ApprovalState::Dismissed }))
        })
    }

    pub fn approval(&self, id: &str) -> Result<Option<Approval>> {
        Ok(self.approvals_where("id = ?", [id])?.pop())
    }

    pub fn approval_with_key(&self, agent: &str, key: &str) -> Result<Option<Approval>> {
        Ok(self.approvals_where("agent = ? AND idempotency_key = ?", (agent, key))?.pop())
    }

    /// Oldest first.
    pub fn waiting_approvals(&self) -> Result<Vec<Approval>> {
        self.approvals_where("state = ?", [ApprovalState::Waiting])
    }

    /// As many as `most` of an agent's, or of everybody's, after the first `skip`.
    pub fn some_waiting_approvals(&self, agent: Option<&str>, (most, skip): (i64, i64)) -> Result<Vec<Approval>> {
        let some = "key IN (SELECT key FROM approvals WHERE state = ?1 AND (?2 IS NULL OR agent = ?2)
                            ORDER BY key LIMIT ?3 OFFSET ?4)";
        self.approvals_where(some, (ApprovalState::Waiting, agent, most, skip))
    }

    /// Those that have waited too long.
    pub fn overdue_approvals(&self) -> Result<Vec<Approval>> {
        let before = self.now - self.unconfirmed_time()? - KEPT;
        self.approvals_where("state = ? AND at < ?", (ApprovalState::Waiting, before.timestamp_millis()))
    }

    pub fn count_waiting_approvals(&self, agent: Option<&str>) -> Result<usize> {
        let sql = "SELECT count(*) FROM approvals WHERE state = ?1 AND (?2 IS NULL OR agent = ?2)";
        Ok(self.value::<u32>(sql, (ApprovalState::Waiting, agent))?.unwrap_or(0) as usize)
    }

    /// The id of the agent's very same request, if that still waits.
    pub fn waiting_twin(&self, agent: &str, request: &StoredRequest) -> Result<Option<String>> {
        let sql = "SELECT id FROM approvals WHERE agent = ? AND idempotency_key IS NULL AND request = ?";
        self.value(sql, (agent, Json(request)))
    }

    pub fn prune_answered_approvals(&self) -> Result<()> {
        let before = self.now - self.unconfirmed_time()? - KEPT * 2;
        let sql = "DELETE FROM approvals WHERE state != ? AND at < ?";
        self.run(sql, (ApprovalState::Waiting, before.timestamp_millis()))?;
        Ok(())
    }

    fn approvals_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Approval>> {
        let columns = "id, agent, kind, state, at, idempotency_key, request, result, error";
        self.all(&format!("SELECT {columns} FROM approvals WHERE {condition} ORDER BY key"), params, |row| {
            Ok(Approval {
                id: row.get(0)?,
                agent: row.get(1)?,
                kind: row.get(2)?,
                state: row.get(3)?,
                at: time(row.get(4)?),
                idempotency_key: row.get(5)?,
                request: row.get::<_, Option<Json<StoredRequest>>>(6)?.map(|Json(request)| request),
                result: row.get::<_, Option<Json<Value>>>(7)?.map(|Json(result)| result),
                error: row.get(8)?,
            })
        })
    }
}
