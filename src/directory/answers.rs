//! The Yellow Pages, as their user. Every call but `Context::listing` uses the network.

use crate::error::{Error, Result};
use crate::oceanbus::directory::{Answer, code};
use crate::text;

pub fn accepted(answer: Answer) -> Result<Answer> {
    let reason = text::cut(&text::inert_line(&answer.message), 200).into_owned();
    Err(Error::failed(match answer.code {
        code::OK => return Ok(answer),
        code::MODERATED => tr!("yellow_pages.moderated", reason = reason),
        code => tr!("yellow_pages.refused", code = code, reason = reason),
    }))
}
