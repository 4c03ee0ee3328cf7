//! The tools. They are few and their results small, since all of that is in a model's context.

mod approval;
mod conversations;
mod finding;
mod mail;
mod meetings;
mod message;
mod operations;
mod paging;
mod remembering;
mod threads;
mod writing;

pub use mail::HandedMail;

use super::tool::{Entry, entry};

pub static ALL: &[Entry] = &[
    entry::<conversations::ListConversations>(),
    entry::<conversations::ReadMessages>(),
    entry::<mail::WaitForMessages>(),
    entry::<writing::SendMessage>(),
    entry::<writing::React>(),
    entry::<finding::Search>(),
    entry::<remembering::Remember>(),
    entry::<finding::FindContacts>(),
    entry::<threads::ListThreads>(),
    entry::<threads::ChangeThread>(),
    entry::<meetings::ListMeetings>(),
    entry::<meetings::ProposeMeeting>(),
    entry::<meetings::AnswerMeeting>(),
    entry::<approval::GetApproval>(),
    entry::<operations::ListOperations>(),
    entry::<operations::CallOperation>(),
];
