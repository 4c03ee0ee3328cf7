//! An agent's audit log in the user's words, where the log has the names of operations and commands.

use std::collections::HashMap;
use std::str::FromStr;

use crate::api::ApprovalState;
use crate::i18n::Key;
use crate::profile::database::{Audit, Outcome};
use crate::time::Time;

/// One thing that an agent did, asked for or was refused. Its words are not safe for a terminal.
#[derive(Debug, Clone, PartialEq)]
pub struct ActivityLine {
    pub at: Time,
    pub what: String,
    pub outcome: Outcome,
    /// The user's answer, if it asked and there is one.
    pub answer: Option<ApprovalState>,
    /// Why it was refused or failed.
    pub reason: String,
    /// As the log has it.
    pub action: String,
}

/// From entries that are oldest first to lines that are newest first. A request and its answer make one line.
pub fn activity_lines(entries: Vec<(Time, Audit)>) -> Vec<ActivityLine> {
    let mut lines: Vec<ActivityLine> = Vec::new();
    let mut asked: HashMap<String, usize> = HashMap::new();
    for (at, entry) in entries {
        let is_refused = matches!(entry.outcome, Outcome::Refused | Outcome::Failed);
        let mut reason = if is_refused { entry.detail.clone() } else { String::new() };
        let mut answer = None;
        if entry.action == "approval" {
            // Its detail is the state, unless it is the error.
            let state = ApprovalState::from_str(&entry.detail).unwrap_or(ApprovalState::Failed);
            answer = Some(state);
            if state != ApprovalState::Failed {
                reason.clear();
            }
            if let Some(&index) = asked.get(&entry.subject) {
                lines[index].answer = answer;
                lines[index].reason = reason;
                continue;
            }
        }
        if entry.outcome == Outcome::Asked {
            asked.insert(entry.subject.clone(), lines.len());
        }
        let what = what(&entry);
        lines.push(ActivityLine { at, what, outcome: entry.outcome, answer, reason, action: entry.action });
    }
    lines.reverse();
    lines
}

fn what(Audit { action, subject, outcome, detail, .. }: &Audit) -> String {
    if *outcome == Outcome::Asked {
        return detail.clone();
    }
    if action == "send" && !subject.is_empty() {
        return tr!("activity.send_to", name = subject);
    }
    // The command of this name adds a contact, which is logged under another.
    if action == "add" && *outcome == Outcome::Done && !subject.is_empty() {
        return tr!("activity.with_subject", what = tr!("activity.add_workflow"), subject = subject);
    }
    // What is the user's alone is logged with its name as the subject.
    let action = if action == "manage" { subject } else { action };
    let words = match (exact(action), family(action)) {
        (Some(key), _) => tr!(key),
        (None, Some(key)) => tr!("activity.in_family", family = tr!(key), action = action),
        (None, None) => action.clone(),
    };
    // A refusal's subject may be the scope or the grant that was missing, which its reason tells better.
    if subject.is_empty() || *outcome == Outcome::Refused {
        return words;
    }
    tr!("activity.with_subject", what = words, subject = subject.strip_prefix("id:").unwrap_or(subject))
}

fn exact(action: &str) -> Option<Key> {
    Some(match action {
        "approval" => key!("activity.earlier_request"),
        "send" | "chat.send" | "messages.send" | "threads.reply" | "protocols.send" => key!("activity.send"),
        "read" | "check" | "listen" | "history" | "chat.history" | "conversations.history" => key!("activity.read"),
        "recall.search" => key!("activity.search"),
        "react" | "messages.react" => key!("activity.react"),
        "messages.edit" => key!("activity.edit_message"),
        "messages.delete" => key!("activity.delete_message"),
        "messages.forward" => key!("activity.forward"),
        "files.send" => key!("activity.send_file"),
        "path" => key!("activity.use_file"),
        "threads.create" => key!("activity.create_thread"),
        "threads.resolve" => key!("activity.resolve_thread"),
        "threads.reopen" => key!("activity.reopen_thread"),
        "contact.added" | "contacts.add" => key!("activity.add_contact"),
        "contact.updated" | "contacts.update" | "contacts.rename" => key!("activity.change_contact"),
        "contact.removed" | "contacts.remove" => key!("activity.remove_contact"),
        "contact.merged" | "duplicates.merge" | "merge" => key!("activity.merge"),
        "contacts.setAddresses" | "requests.link" => key!("activity.change_address"),
        "peers.block" | "block" => key!("activity.block"),
        "peers.unblock" | "unblock" => key!("activity.unblock"),
        "meetings.propose" | "meet" => key!("activity.propose"),
        "meetings.accept" => key!("activity.accept_meeting"),
        "meetings.cancel" => key!("activity.cancel_meeting"),
        "groups.create" => key!("activity.create_group"),
        "market.setPaymentCode" => key!("activity.payment_code"),
        "run" | "runs.start" => key!("activity.run"),
        "workflows.add" => key!("activity.add_workflow"),
        "enable" => key!("activity.enable_workflow"),
        "disable" => key!("activity.disable_workflow"),
        "conversations.update" => key!("activity.mark_conversation"),
        "events.publish" => key!("activity.publish_event"),
        "approvals.approve" | "approvals.dismiss" => key!("activity.answer_request"),
        "rights" | "rights.set" => key!("activity.change_rights"),
        "backup" | "export" => key!("activity.export"),
        _ => return None,
    })
}

/// What an operation or a command is about, by its first word.
fn family(action: &str) -> Option<Key> {
    Some(match action.split(['.', ' ']).next()? {
        "messages" | "conversations" | "outbox" | "mail" | "mute" | "unmute" | "pin" | "unpin" => key!("view.chats"),
        "threads" | "thread" => key!("activity.threads"),
        "contacts" | "contact" | "duplicates" | "pending" | "requests" => key!("view.contacts"),
        "meetings" | "date" | "polls" | "poll" | "availability" => key!("view.meetings"),
        "groups" | "group" => key!("activity.groups"),
        "directory" | "discover" | "unpublish" => key!("view.directory"),
        "market" => key!("view.market"),
        "workflows" | "workflow" | "runs" | "events" | "context" | "chain" => key!("view.automations"),
        "gateway" | "encryption" | "verify" | "renew-key" | "certificate" => key!("activity.keys"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_and_its_answer_are_one_line_and_an_unknown_action_keeps_its_name() {
        let entry =
            |action, subject, outcome, detail| (Time::default(), Audit::new(None, action, subject, outcome, detail));
        let lines = activity_lines(vec![
            entry("approval", "ap_0", Outcome::Refused, "expired"),
            entry("contacts", "ap_1", Outcome::Asked, "Block Bo"),
            entry("contacts", "ap_2", Outcome::Asked, "Block Al"),
            entry("novel.thing", "", Outcome::Refused, "no"),
            entry("approval", "ap_1", Outcome::Failed, "Bo is gone"),
            entry("approval", "ap_2", Outcome::Refused, "dismissed"),
        ]);
        let told: Vec<_> = lines.iter().map(|it| (it.what.as_str(), it.answer, it.reason.as_str())).collect();
        let expected = [
            ("novel.thing", None, "no"),
            ("Block Al", Some(ApprovalState::Dismissed), ""),
            ("Block Bo", Some(ApprovalState::Failed), "Bo is gone"),
        ];
        assert_eq!(told[..3], expected);
        assert_eq!((told.len(), told[3].1), (4, Some(ApprovalState::Expired)));
    }
}
