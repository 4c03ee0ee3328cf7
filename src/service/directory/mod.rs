//! The Yellow Pages, as their user. Every call but `Service::listing` uses the network.

mod listing;
mod protocol;
mod relisting;
mod search;

pub use listing::Listing;
pub(super) use protocol::DirectoryAnswers;
pub(super) use relisting::not_updated;
pub use search::Directory;

use crate::error::{Error, Result};
use crate::text;
use crate::wire::directory::{Answer, code};

fn accepted(answer: Answer) -> Result<Answer> {
    let reason = text::cut(&text::inert_line(&answer.message), 200).into_owned();
    Err(Error::failed(match answer.code {
        code::OK => return Ok(answer),
        code::MODERATED => tr!("yellow_pages.moderated", reason = reason),
        code => tr!("yellow_pages.refused", code = code, reason = reason),
    }))
}
