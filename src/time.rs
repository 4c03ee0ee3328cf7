//! Times as they are stored and given to programs.

pub type Time = chrono::DateTime<chrono::Utc>;

/// As programs get a time: local, to the second.
pub fn iso(at: Time) -> String {
    at.with_timezone(&chrono::Local).to_rfc3339_opts(chrono::SecondsFormat::Secs, false)
}
