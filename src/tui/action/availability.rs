//! When each action applies.

use super::Action;
use crate::messaging::model::Delivery;
use crate::tui::app::App;
use crate::tui::keymap::Place;
use crate::tui::review::Kind;
use crate::tui::view::View;
use crate::tui::{flows, meetings};

impl App {
    /// Whether the action would do anything now.
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        if let Some(is_allowed) = self.contacts_allow(action) {
            return is_allowed;
        }
        // Nothing acts on a conversation that is hidden.
        let open = self.visible_chat();
        let reachable = open.filter(|open| open.chat.party.can_be_written_to());
        let person = reachable.filter(|open| open.chat.party.person().is_some());
        let group = open.and_then(|open| open.chat.party.group());
        let markable = open.filter(|_| reachable.is_some() || group.is_some());
        let thread = open.and(self.current_thread());
        let unsent = || open.and(self.unsent_message()).map(|message| &message.delivery);
        let selected = if self.focus == Place::Messages { open.and_then(|open| open.selected) } else { None };
        match action {
            Send | NewLine | NewThread | NewThreadWithPayload | Disappear => reachable.is_some(),
            Attach => reachable.is_some() && self.editing().is_none(),
            CompleteName => !self.completions().is_empty(),
            EditLast => reachable.is_some() && self.draft_is_empty() && self.last_editable().is_some(),
            Open => selected.is_some() || (self.place() == Place::ChatList && self.chats.list.selected().is_some()),
            Reply => reachable.is_some() && selected.is_some() && (thread.is_some() || self.selection_allows(Reply)),
            CopyMessage | QuoteMessage | ThreadFromMessage | FindContext | React | EditMessage | DeleteMessage
            | Forward | MessageDetails | ViewPicture | GoToAnswered | FetchFile | CancelTransfer | SaveFile
            | OpenFile => self.selection_allows(action),
            OpenLink => !flows::selection::links(self).is_empty(),
            OpenContext => open.is_some() && self.message_with_context().is_some(),
            WriteInEditor => reachable.is_some(),
            Fold => self.can_fold(),
            ResolveThread => reachable.and(thread).is_some_and(|thread| thread.is_active()),
            ReopenThread => reachable.and(thread).is_some_and(|thread| !thread.is_active()),
            ViewPayload => thread.is_some_and(|thread| thread.has_payload()),
            FindThread | NextTab | PreviousTab => open.is_some_and(|open| !open.threads.is_empty()),
            Retry => matches!(unsent(), Some(Delivery::Failed(_))),
            Discard => unsent().is_some(),
            Search => true,
            NextUnread => true,
            Pin | Unpin => markable.is_some_and(|open| open.chat.pinned == (action == Unpin)),
            Mute | Unmute => markable.is_some_and(|open| open.chat.muted == (action == Unmute)),
            Verify => person.is_some(),
            Block => person.is_some_and(|open| !open.chat.blocked),
            Unblock => person.is_some_and(|open| open.chat.blocked),
            ShowContact | EditContact | RemoveContact => flows::contact_page::current(self).is_some(),
            FindContact => self.chats.list.chats().next().is_some(),
            ReviewDuplicates | MergeCertain => self.reviews.has(Kind::Duplicate),
            ReviewNames => self.reviews.has(Kind::Name),
            Review => !self.reviews.waiting.is_empty(),
            Merge => open.is_some_and(|open| open.chat.party.contact().is_some()),
            Undo => true,
            Invite | Join | ChangeName => true,
            ExportChat => open.is_some_and(|open| open.chat.last_message > 0),
            NewGroup => true,
            ShowMembers | AddMembers | InviteIntoGroup | RenameGroup | LeaveGroup => {
                group.is_some_and(|group| flows::groups::allows(action, group))
            }
            AnswerRequest if group.is_some() => group.is_some_and(|group| !group.is_accepted && !group.has_left()),
            AnswerRequest => open
                .is_some_and(|open| open.chat.party.is_stranger() && open.chat.last_message > 0 && !open.chat.has_deal),
            ImportContacts | ExportContacts => true,
            AddFolder | ImportArchive | ListSources => true,
            RestoreRoster => self.recovery.can_restore_roster(),
            DiscardLostContacts => self.recovery.has_lost_contacts(),
            Activate => self.recovery.is_standby,
            PageUp | PageDown | First | Last if self.view != View::Chats => true,
            ShowMarket => true,
            Sell | Buy | PostWanted | ChooseInMarket | Haggle | OfferByHand | Shortlist | NextListingKind
            | RefreshMarket | Unlist | ChangeMandate | RevokeMandate | DecideOnDeal | SetPaymentCode => {
                self.market_allows(action)
            }
            NextPane | PreviousPane if self.view == View::Market => true,
            ShowAutomations => self.view != View::Automations,
            AddExample => self.view == View::Automations,
            ShowRun | RetryRun | EnableWorkflow | DisableWorkflow | RunWorkflow => {
                self.view == View::Automations && self.automations.allows(action)
            }
            NextPane | PreviousPane if self.view == View::Automations => self.automations.allows(action),
            ShowAgents => self.view != View::Agents,
            OpenAgent | ChangeRight | ShowActivity | RevokeAgent | ResetAgent => {
                self.view == View::Agents && self.agents.allows(action)
            }
            NextPane | PreviousPane if self.view == View::Agents => self.agents.allows(action),
            NextChat | PreviousChat | NextPane | PreviousPane | PageUp | PageDown | First | Last => open.is_some(),
            ShowChats => self.view != View::Chats,
            ShowContacts => self.view != View::Contacts,
            SortContacts | FilterByTag | FilterByAddress | MarkContact | MarkUp | MarkDown | MarkRange | MarkAll
            | ClearMarks | TagMarked | UntagMarked | InviteMarked | GroupMarked | ExportMarked | RemoveMarked
            | NextButton | PreviousButton => false,
            ShowMeetings => self.view != View::Meetings,
            AnswerMeeting | AcceptMeeting | CounterMeeting | RejectMeeting | WithdrawMeeting | MeetingReport => {
                self.current_meeting().is_some_and(|meeting| meetings::allows(meeting, action, self.now.local.to_utc()))
            }
            Vote | Attend | DecidePoll | OpenPoll => {
                self.current_poll().is_some_and(|poll| meetings::poll_allows(poll, action, self.now.local.to_utc()))
            }
            MoveMeeting | CancelMeeting => self.booking_for(action).is_some(),
            MeetingChat => self.view == View::Meetings && self.meetings.has_selection(),
            OpenDeal => self.current_deal().is_some(),
            PreviousWeek | NextWeek | ThisWeek => self.view == View::Meetings,
            ProposeMeeting | SetAvailability | ImportCalendar | ExportCalendar => true,
            ShowDirectory => self.view != View::Directory,
            ChooseEntry => self.view == View::Directory && self.directory.selected().is_some(),
            RefreshDirectory => self.view == View::Directory,
            Publish => !self.directory.is_changing,
            Unpublish => !self.directory.is_changing && self.directory.listing.is_some(),
            Settings => true,
            Suspend => cfg!(unix),
            Palette | AddContact | MyAddress | Up | Down | Back | Help | Redraw | Quit => true,
        }
    }
}
