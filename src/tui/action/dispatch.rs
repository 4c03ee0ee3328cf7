//! When each action applies, and what it does.

use super::Action;
use crate::messaging::Mark;
use crate::messaging::model::Delivery;
use crate::tui::app::App;
use crate::tui::chats::Spot;
use crate::tui::effect::Effect;
use crate::tui::keymap::Place;
use crate::tui::view::View;
use crate::tui::{flows, meetings};

impl App {
    /// Whether the action would do anything now.
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        // Nothing acts on a conversation that is hidden.
        let open = self.visible_chat();
        let reachable = open.filter(|open| open.chat.party.can_be_written_to());
        let thread = open.and(self.current_thread());
        let unsent = || open.and(self.unsent_message()).map(|message| &message.delivery);
        let selected = if self.focus == Place::Messages { open.and_then(|open| open.selected) } else { None };
        match action {
            Send | NewLine | NewThread => reachable.is_some(),
            Open => selected.is_some() || (self.place() == Place::Contacts && self.chats.list.selected().is_some()),
            Reply => selected.is_some(),
            CopyMessage => flows::selection::message(self).is_some(),
            QuoteMessage | ThreadFromMessage => reachable.is_some() && self.can(CopyMessage),
            OpenLink => !flows::selection::links(self).is_empty(),
            OpenContext => open.is_some() && self.message_with_context().is_some(),
            WriteInEditor => reachable.is_some(),
            Fold => open.is_some_and(|open| open.tab.is_none()) && thread.is_some(),
            ResolveThread => thread.is_some_and(|thread| thread.is_active()),
            ReopenThread => thread.is_some_and(|thread| !thread.is_active()),
            ViewPayload => thread.is_some_and(|thread| thread.has_payload()),
            FindThread | NextTab | PreviousTab => open.is_some_and(|open| !open.threads.is_empty()),
            Retry => matches!(unsent(), Some(Delivery::Failed(_))),
            Discard => unsent().is_some(),
            Search => true,
            FindContext => self.can(CopyMessage),
            NextUnread => true,
            Pin | Unpin => reachable.is_some_and(|open| open.chat.pinned == (action == Unpin)),
            Mute | Unmute => reachable.is_some_and(|open| open.chat.muted == (action == Unmute)),
            Verify => reachable.is_some(),
            Block => reachable.is_some_and(|open| !open.chat.blocked),
            Unblock => reachable.is_some_and(|open| open.chat.blocked),
            ShowContact | EditContact | RemoveContact => flows::contact_page::current(self).is_some(),
            FindContact => !self.chats.list.chats().is_empty(),
            Review => !self.reviews.waiting.is_empty(),
            Merge => open.is_some_and(|open| open.chat.party.contact().is_some()),
            Undo => true,
            Invite | Join => true,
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
            NextChat | PreviousChat | NextPane | PreviousPane | PageUp | PageDown | First | Last => open.is_some(),
            ShowChats => self.view != View::Chats,
            ShowMeetings => self.view != View::Meetings,
            AnswerMeeting | AcceptMeeting | CounterMeeting | RejectMeeting | WithdrawMeeting | MeetingReport => {
                self.current_meeting().is_some_and(|meeting| meetings::allows(meeting, action, self.now.local.to_utc()))
            }
            MeetingChat => self.view == View::Meetings && self.current_meeting().is_some(),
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

    pub fn perform(&mut self, action: Action) {
        use Action::*;
        match action {
            Send => flows::sending::send(self),
            NewLine => self.edit_draft(|field| field.new_line()),
            Palette => flows::palette::open(self),
            Search => self.open_search(),
            FindContext => self.find_context(),
            Open if self.focus == Place::Contacts => self.enter_selected_chat(),
            Open => match self.chats.open.as_ref().and_then(|open| open.selected) {
                Some(Spot::Thread(key)) => self.show_tab(Some(key)),
                _ if self.can(Discard) => flows::sending::show_selected_message(self),
                _ if self.can(OpenDeal) => self.perform(OpenDeal),
                _ if self.can(WithdrawMeeting) => self.perform(WithdrawMeeting),
                _ if self.can(AnswerMeeting) => self.perform(AnswerMeeting),
                _ if self.can(MeetingReport) => self.perform(MeetingReport),
                _ => flows::sending::show_selected_message(self),
            },
            Reply => self.reply_to_selection(),
            Fold => self.toggle_fold(),
            CopyMessage => flows::selection::copy(self),
            QuoteMessage => flows::selection::quote(self),
            OpenLink => flows::selection::choose_link(self),
            OpenContext => self.open_context(self.message_with_context()),
            ThreadFromMessage => flows::selection::start_thread(self),
            WriteInEditor => self.write_in_editor(),
            NewThread => flows::threads::create(self),
            ResolveThread | ReopenThread => flows::threads::set_resolved(self, action == ResolveThread),
            ViewPayload => flows::threads::view_payload(self),
            FindThread => flows::threads::find(self),
            NextTab => self.step_tab(1),
            PreviousTab => self.step_tab(-1),
            Retry => flows::sending::retry(self),
            Discard => flows::sending::discard(self),
            AddContact => flows::contacts::add(self, "", ""),
            ShowContact => {
                if let Some(contact) = flows::contact_page::current(self) {
                    flows::contact_page::show(self, contact);
                }
            }
            EditContact => {
                if let Some(contact) = flows::contact_page::current(self) {
                    flows::contact_page::edit(self, contact);
                }
            }
            RemoveContact => {
                if let Some(contact) = flows::contact_page::current(self) {
                    flows::contact_page::remove(self, contact);
                }
            }
            FindContact => flows::people::find(self),
            Invite => flows::invitations::invite(self),
            Join => flows::invitations::ask(self),
            AnswerRequest => flows::requests::answer(self),
            MyAddress => flows::profile::show(self),
            NextUnread => self.jump_to_unread(),
            Pin | Unpin => self.set_mark(Mark::Pinned, action == Pin),
            Mute | Unmute => self.set_mark(Mark::Muted, action == Mute),
            Verify => flows::encryption::show_for_open_chat(self),
            Block | Unblock => flows::contacts::set_blocked(self, action == Block),
            Review => self.review_next(),
            Merge => flows::duplicates::merge_with(self),
            Undo => flows::duplicates::undo(self),
            ImportContacts => flows::exchange::import(self),
            ExportContacts => flows::exchange::CONTACTS.ask(self),
            AddFolder => flows::sources::add_folder(self),
            ImportArchive => flows::sources::import(self),
            ListSources => flows::sources::list(self),
            RestoreRoster => flows::recovery::restore_roster(self),
            DiscardLostContacts => flows::recovery::discard_lost_contacts(self),
            Activate => flows::recovery::activate(self),
            ShowChats => self.show_view(View::Chats),
            ShowMeetings => self.show_view(View::Meetings),
            ProposeMeeting => flows::meetings::propose(self),
            AnswerMeeting | AcceptMeeting | CounterMeeting | RejectMeeting | WithdrawMeeting | MeetingReport => {
                flows::meetings::act(self, action)
            }
            MeetingChat => self.open_meeting_chat(),
            OpenDeal => {
                if let Some(key) = self.current_deal().map(|deal| deal.key) {
                    flows::market::steps::open_deal_dialog(self, key);
                }
            }
            PreviousWeek => self.step_week(-1),
            NextWeek => self.step_week(1),
            ThisWeek => self.show_week_of(self.now.local.date_naive()),
            SetAvailability => flows::calendar::set_availability(self),
            ImportCalendar => flows::calendar::import(self),
            ExportCalendar => flows::calendar::MEETINGS.ask(self),
            ShowDirectory => self.show_view(View::Directory),
            ChooseEntry => self.choose_entry(),
            RefreshDirectory => self.fetch_directory(),
            Publish => flows::listing::edit(self),
            Unpublish => flows::listing::remove(self),
            ShowMarket => self.show_view(View::Market),
            Sell | Buy | PostWanted | ChooseInMarket | Haggle | OfferByHand | Shortlist | NextListingKind
            | RefreshMarket | Unlist | ChangeMandate | RevokeMandate | DecideOnDeal | SetPaymentCode => {
                self.act_in_market(action)
            }
            NextPane | PreviousPane if self.view == View::Market => {
                self.step_section(if action == NextPane { 1 } else { -1 })
            }
            ShowAutomations => self.show_view(View::Automations),
            ShowRun => self.show_run(),
            RetryRun => self.retry_run(),
            EnableWorkflow | DisableWorkflow => self.set_workflow_enabled(action == EnableWorkflow),
            RunWorkflow => self.run_workflow(),
            AddExample => self.offer_examples(),
            NextPane | PreviousPane if self.view == View::Automations => self.automations.switch_pane(),
            NextChat => self.step_chat(1, true),
            PreviousChat => self.step_chat(-1, true),
            NextPane => self.step_pane(1),
            PreviousPane => self.step_pane(-1),
            Up | Down | PageUp | PageDown | First | Last => self.navigate_in_view(action),
            Back => self.go_back(),
            Settings => flows::settings::show(self),
            Help => flows::help::open(self),
            Redraw => self.effects.push(Effect::Redraw),
            Suspend => self.suspend(),
            Quit => self.effects.push(Effect::Quit),
        }
    }
}
