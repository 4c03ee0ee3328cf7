//! The one table of what a user can do. It feeds the keys, the hint line, the help and the palette.

mod availability;
mod dispatch;
mod hints;
mod messages;
mod names;

/// In the order of the help and the palette. When several share a key, the first that applies is run.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Send,
    NewLine,
    CompleteName,
    Palette,
    Search,
    FindContext,
    Review,
    NextUnread,
    Attach,
    FetchFile,
    ViewPicture,
    CancelTransfer,
    SaveFile,
    OpenFile,
    Open,
    Reply,
    React,
    EditMessage,
    EditLast,
    Fold,
    NewThread,
    ResolveThread,
    ReopenThread,
    ViewPayload,
    NewThreadWithPayload,
    FindThread,
    NextTab,
    PreviousTab,
    Retry,
    Discard,
    DeleteMessage,
    Forward,
    MessageDetails,
    GoToAnswered,
    ProposeMeeting,
    AnswerMeeting,
    AcceptMeeting,
    CounterMeeting,
    RejectMeeting,
    WithdrawMeeting,
    MeetingReport,
    Vote,
    Attend,
    DecidePoll,
    OpenPoll,
    MoveMeeting,
    CancelMeeting,
    MeetingChat,
    OpenDeal,
    CopyMessage,
    QuoteMessage,
    OpenLink,
    OpenContext,
    ThreadFromMessage,
    WriteInEditor,
    ExportChat,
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
    SortContacts,
    FilterByTag,
    FilterByAddress,
    MarkContact,
    MarkUp,
    MarkDown,
    MarkRange,
    MarkAll,
    ClearMarks,
    TagMarked,
    UntagMarked,
    InviteMarked,
    GroupMarked,
    ExportMarked,
    RemoveMarked,
    Invite,
    Join,
    AnswerRequest,
    MyAddress,
    ChangeName,
    NewGroup,
    ShowMembers,
    AddMembers,
    InviteIntoGroup,
    RenameGroup,
    LeaveGroup,
    Pin,
    Unpin,
    Mute,
    Unmute,
    Disappear,
    Verify,
    Block,
    Unblock,
    Merge,
    MergeCertain,
    ReviewDuplicates,
    ReviewNames,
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
    ShowContacts,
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
    ShowAgents,
    OpenAgent,
    ChangeRight,
    ShowActivity,
    RevokeAgent,
    ResetAgent,
    NextChat,
    PreviousChat,
    NextPane,
    PreviousPane,
    NextButton,
    PreviousButton,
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
    /// How many rows of a list one of the six moving keys goes down.
    pub fn steps(self, page: isize) -> isize {
        match self {
            Self::Up => -1,
            Self::Down => 1,
            Self::PageUp => -page,
            Self::PageDown => page,
            Self::First => isize::MIN,
            _ => isize::MAX,
        }
    }

    /// Moving about is quicker by key than by name.
    pub fn is_in_palette(self) -> bool {
        use Action::*;
        !matches!(
            self,
            Send | NewLine
                | CompleteName
                | Palette
                | Open
                | ChooseEntry
                | ChooseInMarket
                | OpenAgent
                | NextPane
                | PreviousPane
                | NextButton
                | PreviousButton
                | MarkUp
                | MarkDown
                | Up
                | Down
                | PageUp
                | PageDown
                | Back
        )
    }
}
