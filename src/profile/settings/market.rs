//! What stands under `[market]` in `config.toml`.

use chrono::NaiveTime;

#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarketSettings {
    /// 0 is never. It outranks the answer to the first report's question.
    pub report_minutes: Option<u16>,
    pub quiet_from: Option<TimeOfDay>,
    pub quiet_until: Option<TimeOfDay>,
}

#[derive(Debug, Clone, Copy, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct TimeOfDay(pub NaiveTime);

impl TryFrom<String> for TimeOfDay {
    type Error = &'static str;

    fn try_from(written: String) -> std::result::Result<Self, Self::Error> {
        NaiveTime::parse_from_str(written.trim(), "%H:%M").map(Self).or(Err("HH:MM (\"22:00\")"))
    }
}
