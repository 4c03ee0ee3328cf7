//! Which actions the hint line offers.

use super::Action;
use crate::text;
use crate::tui::app::App;
use crate::tui::dialog::{Hint, hint};
use crate::tui::keymap::Place;
use crate::tui::view::View;

/// Beside the help, however wide the window is. The palette has the rest.
const MOST_IN_CHATS: usize = 7;
const NAME_CELLS: usize = 24;

impl App {
    /// For the hint line, while no dialog has the keys.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = match self.place() {
            Place::Compose => self.compose_hints(),
            Place::ContactsView | Place::ContactsSearch => self.contacts_hints(),
            _ => Vec::new(),
        };
        if hints.is_empty() {
            hints.extend(self.place().hinted().iter().filter_map(|action| self.hint_for(*action)));
            if self.place() == Place::Compose && !hints.is_empty() {
                hints.splice(1..1, self.way_out());
            }
        }
        if self.view == View::Chats {
            hints.truncate(MOST_IN_CHATS);
        }
        hints.extend(self.hint_for(Action::Help));
        hints
    }

    pub fn hint_for(&self, action: Action) -> Option<Hint> {
        let key = self.keymap.key(self.place(), action)?;
        // Of the actions that share a key, only the one that it would run.
        let is_run = self.keymap.actions(self.place(), key).find(|other| self.can(*other)) == Some(action);
        is_run.then(|| (key.to_string(), action.hint()))
    }

    /// What takes the place of the usual hints while a name is completed or a message edited.
    fn compose_hints(&self) -> Vec<Hint> {
        if let Some(key) = self.keymap.key(Place::Compose, Action::CompleteName)
            && !self.completions().is_empty()
        {
            let keys = std::iter::once(key.to_string()).chain(std::iter::repeat("·".to_owned()));
            return keys
                .zip(self.completions().iter().map(|name| format!("@{}", text::cut(name, NAME_CELLS))))
                .collect();
        }
        if self.editing().is_none() {
            return Vec::new();
        }
        let save = hint(&self.key_name(Action::Send), key!("hint.save_edit"));
        let cancel = hint(&self.key_name(Action::Back), key!("hint.cancel_edit"));
        [save, cancel].into_iter().chain(self.hint_for(Action::NewLine)).collect()
    }

    fn way_out(&self) -> Option<Hint> {
        let meaning = if self.replying_to().is_some() {
            key!("hint.cancel_reply")
        } else if self.is_aimed_at_thread() && self.visible_chat()?.is_at_end() {
            key!("hint.leave_thread")
        } else {
            return None;
        };
        Some(hint(&self.key_name(Action::Back), meaning))
    }
}

impl Place {
    /// What the hint line offers here, the most useful first. Only those that apply are shown.
    fn hinted(self) -> &'static [Action] {
        use Action::*;
        match self {
            Self::Everywhere | Self::ContactsView | Self::ContactsSearch => &[],
            Self::Meetings => &[
                AcceptMeeting,
                CounterMeeting,
                RejectMeeting,
                WithdrawMeeting,
                Vote,
                Attend,
                DecidePoll,
                OpenPoll,
                MoveMeeting,
                CancelMeeting,
                MeetingReport,
                ProposeMeeting,
                SetAvailability,
                MeetingChat,
                ImportCalendar,
                ExportCalendar,
            ],
            Self::Directory => &[ChooseEntry, Publish, Unpublish, RefreshDirectory, ShowChats],
            Self::Market => &[
                ChooseInMarket,
                DecideOnDeal,
                Haggle,
                ChangeMandate,
                RevokeMandate,
                Unlist,
                NextPane,
                Sell,
                Buy,
                PostWanted,
            ],
            Self::MarketSearch => &[ChooseInMarket, NextPane, NextListingKind, Shortlist, RefreshMarket, Back],
            Self::Automations => {
                &[RetryRun, ShowRun, EnableWorkflow, DisableWorkflow, RunWorkflow, NextPane, AddExample, Back]
            }
            Self::Agents => &[OpenAgent, ChangeRight, ShowActivity, NextPane, RevokeAgent, ResetAgent, Back],
            Self::Compose => &[
                Send,
                Retry,
                AnswerMeeting,
                Vote,
                Attend,
                DecidePoll,
                OpenDeal,
                ResolveThread,
                ReopenThread,
                ShowMembers,
                Palette,
                NewLine,
                Search,
                Attach,
                EditLast,
                NextPane,
                NextTab,
                NewThread,
            ],
            Self::ChatList => &[
                Open,
                FindContact,
                AddContact,
                Invite,
                ShowContact,
                ShowMembers,
                MyAddress,
                NewGroup,
                Palette,
                Search,
                NextPane,
                ShowMeetings,
                ShowDirectory,
            ],
            Self::Messages => &[
                Retry,
                Discard,
                FetchFile,
                ViewPicture,
                CancelTransfer,
                SaveFile,
                OpenFile,
                AcceptMeeting,
                CounterMeeting,
                RejectMeeting,
                WithdrawMeeting,
                Vote,
                Attend,
                MoveMeeting,
                CancelMeeting,
                OpenLink,
                Reply,
                React,
                EditMessage,
                Fold,
                CopyMessage,
                DeleteMessage,
                Forward,
                ResolveThread,
                ReopenThread,
                Open,
                Palette,
            ],
        }
    }
}
