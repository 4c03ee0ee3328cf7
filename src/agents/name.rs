//! An agent that acts for the user. What it sends carries its name in our history, and nothing more on the wire.

use crate::error::{Error, Result};
use crate::text;

const LONGEST_NAME: usize = 40;

/// An agent's name as it is stored: one line that is safe for a terminal.
pub fn agent_name(typed: &str) -> Result<String> {
    let name = typed.trim();
    let poses_as_a_workflow = name.to_ascii_lowercase().starts_with(crate::api::Caller::WORKFLOW);
    if text::width(name) == 0
        || name.chars().count() > LONGEST_NAME
        || text::inert_line(name) != name
        || poses_as_a_workflow
    {
        return Err(Error::usage(phrase!("agent.bad_name", most = LONGEST_NAME)));
    }
    Ok(name.to_owned())
}
