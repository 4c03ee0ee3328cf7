//! The directory's refusals, as errors.

use crate::error::{Error, Result};
use crate::oceanbus::directory::{Answer, code};
use crate::text;

pub fn accepted(answer: Answer) -> Result<Answer> {
    let reason = text::cut(&text::inert_line(&answer.message), 200).into_owned();
    match answer.code {
        code::OK => Ok(answer),
        code::MODERATED => Err(Error::failed(phrase!("yellow_pages.moderated", reason = reason))),
        code => Err(Error::failed(phrase!("yellow_pages.refused", code = code, reason = reason))),
    }
}
