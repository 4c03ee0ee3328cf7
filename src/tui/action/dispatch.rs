//! What each action does.

use super::Action;
use crate::messaging::{Mark, Party};
use crate::tui::app::App;
use crate::tui::chats::Spot;
use crate::tui::effect::Effect;
use crate::tui::flows;
use crate::tui::keymap::Place;
use crate::tui::review::Kind;
use crate::tui::view::View;

impl App {
    pub fn perform(&mut self, action: Action) {
        use Action::*;
        if self.act_in_contacts(action) {
            return;
        }
        match action {
            Send if self.editing().is_some() => flows::revising::save_edit(self),
            Send => flows::sending::send(self),
            NewLine => self.edit_draft(|field| field.new_line()),
            CompleteName => self.complete_name(),
            Palette => flows::palette::open(self),
            Search => self.open_search(),
            FindContext => self.find_context(),
            Open if self.focus == Place::ChatList => self.enter_selected_chat(),
            Open => match self.chats.open.as_ref().and_then(|open| open.selected) {
                Some(Spot::Thread(key, _)) => self.show_tab(Some(key)),
                _ if self.can(Discard) => flows::details::show(self),
                _ if self.can(OpenDeal) => self.perform(OpenDeal),
                _ if self.can(OpenPoll) => self.perform(OpenPoll),
                _ if self.can(WithdrawMeeting) => self.perform(WithdrawMeeting),
                _ if self.can(AnswerMeeting) => self.perform(AnswerMeeting),
                _ if self.can(MeetingReport) => self.perform(MeetingReport),
                _ => flows::details::show(self),
            },
            Reply => self.reply_to_selection(),
            Attach => flows::files::attaching::pick(self),
            FetchFile | CancelTransfer | SaveFile | OpenFile => flows::files::act(self, action),
            ViewPicture => flows::selection::view_picture(self),
            GoToAnswered => flows::selection::go_to_answered(self),
            React => flows::reactions::choose(self),
            EditMessage => flows::revising::edit(self, flows::selection::message(self).cloned()),
            EditLast => flows::revising::edit(self, self.last_editable().cloned()),
            DeleteMessage => flows::revising::delete(self),
            Forward => flows::forwarding::choose_recipient(self),
            MessageDetails => flows::details::show(self),
            Fold => self.toggle_fold(),
            CopyMessage => flows::selection::copy(self),
            QuoteMessage => flows::selection::quote(self),
            OpenLink => flows::selection::choose_link(self),
            OpenContext => self.open_context(self.message_with_context()),
            ThreadFromMessage => flows::selection::start_thread(self),
            WriteInEditor => self.write_in_editor(),
            NewThread => flows::threads::create(self),
            NewThreadWithPayload => flows::threads::create_with_payload(self),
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
            ChangeName => flows::profile::change_name(self),
            Disappear => flows::disappearing::choose(self),
            ExportChat => flows::writing_out::export_chat(self),
            NewGroup => flows::groups::create(self),
            ShowMembers | AddMembers | InviteIntoGroup | RenameGroup | LeaveGroup => {
                if let Some(Party::Group(group)) = self.party() {
                    flows::groups::act(self, action, group);
                }
            }
            NextUnread => self.jump_to_unread(),
            Pin | Unpin => self.set_mark(Mark::Pinned, action == Pin),
            Mute | Unmute => self.set_mark(Mark::Muted, action == Mute),
            Verify => flows::encryption::show_for_open_chat(self),
            Block | Unblock => flows::contacts::set_blocked(self, action == Block),
            Review => self.review_next(),
            Merge => flows::duplicates::merge_with(self),
            Undo => flows::undo::take_back(self, None),
            MergeCertain => flows::certain_duplicates::preview(self),
            ReviewDuplicates => self.review_kind(Kind::Duplicate),
            ReviewNames => self.review_kind(Kind::Name),
            ImportContacts => flows::exchange::import(self),
            ExportContacts => flows::exchange::CONTACTS.ask(self),
            AddFolder => flows::sources::add_folder(self),
            ImportArchive => flows::archives::import(self),
            ListSources => flows::sources::list(self),
            RestoreRoster => flows::recovery::restore_roster(self),
            DiscardLostContacts => flows::recovery::discard_lost_contacts(self),
            Activate => flows::recovery::activate(self),
            ShowChats => self.show_view(View::Chats),
            ShowContacts => self.show_view(View::Contacts),
            // Only the Contacts view has these.
            SortContacts | FilterByTag | FilterByAddress | MarkContact | MarkUp | MarkDown | MarkRange | MarkAll
            | ClearMarks | TagMarked | UntagMarked | InviteMarked | GroupMarked | ExportMarked | RemoveMarked
            | NextButton | PreviousButton => {}
            ShowMeetings => self.show_view(View::Meetings),
            ProposeMeeting => flows::meetings::propose(self),
            AnswerMeeting | AcceptMeeting | CounterMeeting | RejectMeeting | WithdrawMeeting | MeetingReport => {
                flows::meetings::act(self, action)
            }
            Vote | Attend | DecidePoll | OpenPoll => flows::meetings::polls::act(self, action),
            MoveMeeting => {
                if let Some(booking) = self.booking_for(action) {
                    flows::meetings::move_meeting(self, booking);
                }
            }
            CancelMeeting => {
                if let Some(booking) = self.booking_for(action) {
                    flows::meetings::cancel(self, booking);
                }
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
            ShowAgents => self.show_view(View::Agents),
            OpenAgent | ChangeRight | ShowActivity | RevokeAgent | ResetAgent => self.act_on_agent(action),
            NextPane | PreviousPane if self.view == View::Agents => self.agents.step_pane(action == NextPane),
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
