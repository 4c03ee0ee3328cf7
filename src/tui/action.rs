//! The one table of what a user can do. It feeds the keys, the hint line, the help and the palette.

use super::app::App;
use super::chats::Spot;
use super::effect::Effect;
use super::flows;
use super::keymap::Place;
use super::view::View;
use crate::i18n::Key;
use crate::messaging::Mark;
use crate::messaging::model::Delivery;

/// In the order of the help and the palette. Each is described in `assets/locales/actions.yml`.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Send,
    NewLine,
    Palette,
    Search,
    FindContext,
    Review,
    NextUnread,
    Open,
    Reply,
    Fold,
    NewThread,
    ResolveThread,
    ReopenThread,
    ViewPayload,
    FindThread,
    NextTab,
    PreviousTab,
    Retry,
    Discard,
    ProposeMeeting,
    AnswerMeeting,
    AcceptMeeting,
    CounterMeeting,
    RejectMeeting,
    WithdrawMeeting,
    MeetingReport,
    MeetingChat,
    OpenDeal,
    CopyMessage,
    QuoteMessage,
    OpenLink,
    OpenContext,
    ThreadFromMessage,
    WriteInEditor,
    PreviousWeek,
    NextWeek,
    ThisWeek,
    SetAvailability,
    ImportCalendar,
    ExportCalendar,
    AddContact,
    FindContact,
    ShowContact,
    EditContact,
    RemoveContact,
    Invite,
    Join,
    AnswerRequest,
    MyAddress,
    Pin,
    Unpin,
    Mute,
    Unmute,
    Block,
    Unblock,
    Merge,
    Undo,
    ImportContacts,
    ExportContacts,
    AddFolder,
    ImportArchive,
    ListSources,
    RestoreRoster,
    DiscardLostContacts,
    Activate,
    ShowChats,
    ShowMeetings,
    ShowDirectory,
    ChooseEntry,
    RefreshDirectory,
    Publish,
    Unpublish,
    ShowMarket,
    Sell,
    Buy,
    PostWanted,
    ChooseInMarket,
    Haggle,
    OfferByHand,
    Shortlist,
    NextListingKind,
    RefreshMarket,
    Unlist,
    ChangeMandate,
    RevokeMandate,
    DecideOnDeal,
    SetPaymentCode,
    ShowAutomations,
    ShowRun,
    RetryRun,
    EnableWorkflow,
    DisableWorkflow,
    RunWorkflow,
    AddExample,
    NextChat,
    PreviousChat,
    NextPane,
    PreviousPane,
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Back,
    Settings,
    Help,
    Redraw,
    Suspend,
    Quit,
}

impl Action {
    pub fn catalogue_key(self) -> Key {
        match self {
            Self::Send => key!("action.send"),
            Self::NewLine => key!("action.new_line"),
            Self::Palette => key!("action.palette"),
            Self::Search => key!("action.search"),
            Self::FindContext => key!("action.find_context"),
            Self::Review => key!("action.review"),
            Self::NextUnread => key!("action.next_unread"),
            Self::Open => key!("action.open"),
            Self::Reply => key!("action.reply"),
            Self::Fold => key!("action.fold"),
            Self::NewThread => key!("action.new_thread"),
            Self::ResolveThread => key!("action.resolve_thread"),
            Self::ReopenThread => key!("action.reopen_thread"),
            Self::ViewPayload => key!("action.view_payload"),
            Self::FindThread => key!("action.find_thread"),
            Self::NextTab => key!("action.next_tab"),
            Self::PreviousTab => key!("action.previous_tab"),
            Self::Retry => key!("action.retry"),
            Self::Discard => key!("action.discard"),
            Self::ProposeMeeting => key!("action.propose_meeting"),
            Self::AnswerMeeting => key!("action.answer_meeting"),
            Self::AcceptMeeting => key!("action.accept_meeting"),
            Self::CounterMeeting => key!("action.counter_meeting"),
            Self::RejectMeeting => key!("action.reject_meeting"),
            Self::WithdrawMeeting => key!("action.withdraw_meeting"),
            Self::MeetingReport => key!("action.meeting_report"),
            Self::MeetingChat => key!("action.meeting_chat"),
            Self::OpenDeal => key!("action.open_deal"),
            Self::CopyMessage => key!("action.copy_message"),
            Self::QuoteMessage => key!("action.quote_message"),
            Self::OpenLink => key!("action.open_link"),
            Self::OpenContext => key!("action.open_context"),
            Self::ThreadFromMessage => key!("action.thread_from_message"),
            Self::WriteInEditor => key!("action.write_in_editor"),
            Self::PreviousWeek => key!("action.previous_week"),
            Self::NextWeek => key!("action.next_week"),
            Self::ThisWeek => key!("action.this_week"),
            Self::SetAvailability => key!("action.set_availability"),
            Self::ImportCalendar => key!("action.import_calendar"),
            Self::ExportCalendar => key!("action.export_calendar"),
            Self::AddContact => key!("action.add_contact"),
            Self::FindContact => key!("action.find_contact"),
            Self::ShowContact => key!("action.show_contact"),
            Self::EditContact => key!("action.edit_contact"),
            Self::RemoveContact => key!("action.remove_contact"),
            Self::Invite => key!("action.invite"),
            Self::Join => key!("action.join"),
            Self::AnswerRequest => key!("action.answer_request"),
            Self::MyAddress => key!("action.my_address"),
            Self::Pin => key!("action.pin"),
            Self::Unpin => key!("action.unpin"),
            Self::Mute => key!("action.mute"),
            Self::Unmute => key!("action.unmute"),
            Self::Block => key!("action.block"),
            Self::Unblock => key!("action.unblock"),
            Self::Merge => key!("action.merge"),
            Self::Undo => key!("action.undo"),
            Self::ImportContacts => key!("action.import_contacts"),
            Self::ExportContacts => key!("action.export_contacts"),
            Self::AddFolder => key!("action.add_folder"),
            Self::ImportArchive => key!("action.import_archive"),
            Self::ListSources => key!("action.list_sources"),
            Self::RestoreRoster => key!("action.restore_roster"),
            Self::DiscardLostContacts => key!("action.discard_lost_contacts"),
            Self::Activate => key!("action.activate"),
            Self::ShowChats => key!("action.show_chats"),
            Self::ShowMeetings => key!("action.show_meetings"),
            Self::ShowDirectory => key!("action.show_directory"),
            Self::ChooseEntry => key!("action.choose_entry"),
            Self::RefreshDirectory => key!("action.refresh_directory"),
            Self::Publish => key!("action.publish"),
            Self::Unpublish => key!("action.unpublish"),
            Self::ShowMarket => key!("action.show_market"),
            Self::Sell => key!("action.sell"),
            Self::Buy => key!("action.buy"),
            Self::PostWanted => key!("action.post_wanted"),
            Self::ChooseInMarket => key!("action.choose_in_market"),
            Self::Haggle => key!("action.haggle"),
            Self::OfferByHand => key!("action.offer_by_hand"),
            Self::Shortlist => key!("action.shortlist"),
            Self::NextListingKind => key!("action.next_listing_kind"),
            Self::RefreshMarket => key!("action.refresh_market"),
            Self::Unlist => key!("action.unlist"),
            Self::ChangeMandate => key!("action.change_mandate"),
            Self::RevokeMandate => key!("action.revoke_mandate"),
            Self::DecideOnDeal => key!("action.decide_on_deal"),
            Self::SetPaymentCode => key!("action.set_payment_code"),
            Self::ShowAutomations => key!("action.show_automations"),
            Self::ShowRun => key!("action.show_run"),
            Self::RetryRun => key!("action.retry_run"),
            Self::EnableWorkflow => key!("action.enable_workflow"),
            Self::DisableWorkflow => key!("action.disable_workflow"),
            Self::RunWorkflow => key!("action.run_workflow"),
            Self::AddExample => key!("action.add_example"),
            Self::NextChat => key!("action.next_chat"),
            Self::PreviousChat => key!("action.previous_chat"),
            Self::NextPane => key!("action.next_pane"),
            Self::PreviousPane => key!("action.previous_pane"),
            Self::Up => key!("action.up"),
            Self::Down => key!("action.down"),
            Self::PageUp => key!("action.page_up"),
            Self::PageDown => key!("action.page_down"),
            Self::First => key!("action.first"),
            Self::Last => key!("action.last"),
            Self::Back => key!("action.back"),
            Self::Settings => key!("action.settings"),
            Self::Help => key!("action.help"),
            Self::Redraw => key!("action.redraw"),
            Self::Suspend => key!("action.suspend"),
            Self::Quit => key!("action.quit"),
        }
    }

    pub fn description(self) -> String {
        tr!(self.catalogue_key())
    }

    /// A word or two for the hint line, where there is something shorter than the description.
    pub fn hint(self) -> String {
        tr!(match self {
            Self::Send => key!("hint.send"),
            Self::NewLine => key!("hint.new_line"),
            Self::Palette => key!("hint.palette"),
            Self::Search => key!("hint.search"),
            Self::FindContext => key!("hint.find_context"),
            Self::Review => key!("hint.review"),
            Self::Open => key!("hint.open"),
            Self::Reply => key!("hint.reply"),
            Self::Fold => key!("hint.fold"),
            Self::NewThread => key!("hint.new_thread"),
            Self::ResolveThread => key!("hint.resolve_thread"),
            Self::ReopenThread => key!("hint.reopen_thread"),
            Self::ViewPayload => key!("hint.view_payload"),
            Self::NextTab => key!("hint.next_tab"),
            Self::Retry => key!("hint.retry"),
            Self::Discard => key!("hint.discard"),
            Self::ProposeMeeting => key!("hint.propose_meeting"),
            Self::AnswerMeeting => key!("hint.answer_meeting"),
            Self::AcceptMeeting => key!("hint.accept_meeting"),
            Self::CounterMeeting => key!("hint.counter_meeting"),
            Self::RejectMeeting => key!("hint.reject_meeting"),
            Self::WithdrawMeeting => key!("hint.withdraw_meeting"),
            Self::MeetingReport => key!("hint.meeting_report"),
            Self::MeetingChat => key!("hint.meeting_chat"),
            Self::OpenDeal => key!("hint.open_deal"),
            Self::CopyMessage => key!("hint.copy_message"),
            Self::QuoteMessage => key!("hint.quote_message"),
            Self::OpenLink => key!("hint.open_link"),
            Self::ThreadFromMessage => key!("hint.thread_from_message"),
            Self::WriteInEditor => key!("hint.write_in_editor"),
            Self::SetAvailability => key!("hint.set_availability"),
            Self::ImportCalendar => key!("hint.import_calendar"),
            Self::ExportCalendar => key!("hint.export_calendar"),
            Self::AddContact => key!("hint.add_contact"),
            Self::FindContact => key!("hint.find_contact"),
            Self::ShowContact => key!("hint.show_contact"),
            Self::Invite => key!("hint.invite"),
            Self::MyAddress => key!("hint.my_address"),
            Self::ShowChats => key!("hint.show_chats"),
            Self::ShowMeetings => key!("hint.show_meetings"),
            Self::ShowDirectory => key!("hint.show_directory"),
            Self::ChooseEntry => key!("hint.choose_entry"),
            Self::RefreshDirectory => key!("hint.refresh_directory"),
            Self::Publish => key!("hint.publish"),
            Self::Unpublish => key!("hint.unpublish"),
            Self::Sell => key!("hint.sell"),
            Self::Buy => key!("hint.buy"),
            Self::PostWanted => key!("hint.post_wanted"),
            Self::ChooseInMarket => key!("hint.choose_in_market"),
            Self::Haggle => key!("hint.haggle"),
            Self::Shortlist => key!("hint.shortlist"),
            Self::NextListingKind => key!("hint.next_listing_kind"),
            Self::RefreshMarket => key!("hint.refresh_market"),
            Self::Unlist => key!("hint.unlist"),
            Self::ChangeMandate => key!("hint.change_mandate"),
            Self::RevokeMandate => key!("hint.revoke_mandate"),
            Self::DecideOnDeal => key!("hint.decide_on_deal"),
            Self::ShowRun => key!("hint.show_run"),
            Self::RetryRun => key!("hint.retry_run"),
            Self::EnableWorkflow => key!("hint.enable_workflow"),
            Self::DisableWorkflow => key!("hint.disable_workflow"),
            Self::RunWorkflow => key!("hint.run_workflow"),
            Self::AddExample => key!("hint.add_example"),
            Self::NextPane => key!("hint.next_pane"),
            Self::Back => key!("hint.back"),
            Self::Help => key!("hint.help"),
            Self::Quit => key!("hint.quit"),
            _ => self.catalogue_key(),
        })
    }

    /// Moving about is quicker by key than by name.
    pub fn is_in_palette(self) -> bool {
        use Action::*;
        !matches!(
            self,
            Send | NewLine
                | Palette
                | Open
                | ChooseEntry
                | ChooseInMarket
                | NextPane
                | PreviousPane
                | Up
                | Down
                | PageUp
                | PageDown
                | Back
        )
    }
}

impl Place {
    /// What the hint line offers here, the most useful first. Only those that apply are shown.
    pub fn hinted(self) -> &'static [Action] {
        use Action::*;
        match self {
            Self::Everywhere => &[],
            Self::Meetings => &[
                AcceptMeeting,
                CounterMeeting,
                RejectMeeting,
                WithdrawMeeting,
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
            Self::Compose => &[
                Send,
                Retry,
                AnswerMeeting,
                OpenDeal,
                ResolveThread,
                ReopenThread,
                NewLine,
                Palette,
                Search,
                NextPane,
                NextTab,
                NewThread,
                WriteInEditor,
                ViewPayload,
            ],
            Self::Contacts => &[
                Open,
                FindContact,
                AddContact,
                Invite,
                ShowContact,
                MyAddress,
                Palette,
                Search,
                NextPane,
                ShowMeetings,
                ShowDirectory,
            ],
            Self::Messages => &[
                Retry,
                Discard,
                AcceptMeeting,
                CounterMeeting,
                RejectMeeting,
                WithdrawMeeting,
                OpenLink,
                Reply,
                Fold,
                ResolveThread,
                ReopenThread,
                CopyMessage,
                QuoteMessage,
                FindContext,
                ThreadFromMessage,
                NextTab,
                Open,
                ViewPayload,
                NextPane,
            ],
        }
    }
}

impl App {
    /// Whether the action would do anything now.
    pub fn can(&self, action: Action) -> bool {
        use Action::*;
        // Nothing acts on a conversation that is hidden.
        let open = self.chats.open.as_ref().filter(|_| self.view == View::Chats);
        let reachable = open.filter(|open| !open.chat.person.addresses.is_empty());
        let thread = open.and(self.current_thread());
        let unsent = || open.and(self.unsent_message()).map(|message| &message.delivery);
        let selected = open.and_then(|open| open.selected).filter(|_| self.focus == Place::Messages);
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
            Block => reachable.is_some_and(|open| !open.chat.blocked),
            Unblock => reachable.is_some_and(|open| open.chat.blocked),
            ShowContact | EditContact | RemoveContact => flows::contact_page::current(self).is_some(),
            FindContact => !self.chats.list.chats().is_empty(),
            Review => !self.reviews.waiting.is_empty(),
            Merge => open.is_some_and(|open| open.chat.person.contact.is_some()),
            Undo => true,
            Invite | Join => true,
            AnswerRequest => open.is_some_and(|open| {
                open.chat.person.contact.is_none() && open.chat.last_message > 0 && !open.chat.has_deal
            }),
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
            AnswerMeeting | AcceptMeeting | CounterMeeting | RejectMeeting | WithdrawMeeting | MeetingReport => self
                .current_meeting()
                .is_some_and(|meeting| super::meetings::allows(meeting, action, self.now.local.to_utc())),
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
                flows::contact_page::current(self).into_iter().for_each(|it| flows::contact_page::show(self, it))
            }
            EditContact => {
                flows::contact_page::current(self).into_iter().for_each(|it| flows::contact_page::edit(self, it))
            }
            RemoveContact => {
                flows::contact_page::current(self).into_iter().for_each(|it| flows::contact_page::remove(self, it))
            }
            FindContact => flows::people::find(self),
            Invite => flows::invitations::invite(self),
            Join => flows::invitations::ask(self),
            AnswerRequest => flows::requests::answer(self),
            MyAddress => flows::profile::show(self),
            NextUnread => self.jump_to_unread(),
            Pin | Unpin => self.set_mark(Mark::Pinned, action == Pin),
            Mute | Unmute => self.set_mark(Mark::Muted, action == Mute),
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
