//! How much of a time a phrase says, and how much is left to the defaults.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Said {
    pub day: bool,
    /// A time of day, or a part of the day.
    pub hour: bool,
}

/// Neither, if the words cannot be sorted into parts.
pub fn said(phrase: &str) -> Said {
    if super::with_offset(phrase.trim()).is_some() {
        return Said { day: true, hour: true };
    }
    let request = super::parse(phrase).ok().flatten();
    let Some(mut parts) = request.and_then(|request| request.options.last().copied()) else { return Said::default() };
    parts.bare = parts.bare.filter(|number| *number <= 12);
    Said { day: parts.names_day(), hour: parts.names_time() }
}
