//! What a wanted listing or a mandate will not do without. They travel as the ordinary conditions of an offer.

use crate::error::{Error, Result};
use crate::text::inert_line;

/// A listing's and a mandate's together still fit in one offer.
const MAX_HARD_CONDITIONS: usize = 5;
/// A listing's share the directory's 800 characters.
const LONGEST_HARD_CONDITION: usize = 60;
pub const BETWEEN_CONDITIONS: [char; 2] = [';', '；'];

/// Tidies them and refuses too many or too long. One text may hold several, with semicolons between them.
pub fn hard_conditions(given: &[String]) -> Result<Vec<String>> {
    let mut conditions = Vec::new();
    for typed in given.iter().flat_map(|typed| typed.split(BETWEEN_CONDITIONS)) {
        let condition = inert_line(&typed.split_whitespace().collect::<Vec<_>>().join(" ")).trim().to_owned();
        if !condition.is_empty() && !conditions.contains(&condition) {
            conditions.push(condition);
        }
        if conditions.len() > MAX_HARD_CONDITIONS
            || conditions.iter().any(|it| it.chars().count() > LONGEST_HARD_CONDITION)
        {
            let limits =
                phrase!("deal_listing.bad_conditions", most = MAX_HARD_CONDITIONS, longest = LONGEST_HARD_CONDITION);
            return Err(Error::in_field("conditions", limits));
        }
    }
    Ok(conditions)
}
