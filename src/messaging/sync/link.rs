//! The state of the connection, which the polling process publishes for the others.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::oceanbus::BusError;
use crate::private_file;
use crate::profile::Context;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Link {
    #[default]
    Connecting,
    Online,
    /// With the reason. Trying again.
    Offline(String),
    /// With the reason. Waiting as long as the server asked.
    Limited(String),
    /// Stopped until the key changes.
    KeyRefused,
    /// Something on this machine, such as a full disk. Mail stays on the server meanwhile.
    Trouble(String),
}

impl Link {
    /// Why no mail is moving.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Connecting | Self::Online => None,
            Self::Offline(reason) | Self::Limited(reason) | Self::Trouble(reason) => Some(reason.clone()),
            Self::KeyRefused => Some(BusError::KeyRefused.to_string()),
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    pub link: Link,
    /// The latest request for fresh mail that this report answers.
    pub answers: i64,
    /// More mail waits on the server.
    #[serde(default)]
    pub is_behind: bool,
}

pub fn link(cx: &Context) -> Link {
    link_report(cx).unwrap_or_default().link
}

/// Whether the poller has read all the mail that there was.
pub fn is_caught_up(cx: &Context) -> bool {
    link_report(cx).is_some_and(|report| report.link == Link::Online && !report.is_behind)
}

pub fn link_report(cx: &Context) -> Option<Report> {
    let unwritten = cx.shared::<UnwrittenLink>().0.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if let Some(link) = unwritten {
        return Some(Report { link, ..Report::default() });
    }
    // A file that is missing or damaged means that no poller has reported yet.
    let published = std::fs::read(cx.folder().join("run/link.json")).ok()?;
    serde_json::from_slice(&published).ok()
}

pub fn publish_link(cx: &Context, link: Link) {
    publish_report(cx, Report { link, ..Report::default() });
}

pub fn publish_report(cx: &Context, report: Report) {
    if report.link != self::link(cx) {
        match &report.link {
            // The poller has logged the cause, without the server's own words.
            Link::Offline(_) => tracing::info!("connection: Offline"),
            link => tracing::info!("connection: {link:?}"),
        }
    }
    let written = write_report(cx, &report);
    let shared = cx.shared::<UnwrittenLink>();
    let mut unwritten = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Err(error) = &written
        && unwritten.is_none()
    {
        tracing::warn!(%error, "the connection's state could not be published");
    }
    *unwritten = written.is_err().then_some(report.link);
    drop(unwritten);
    cx.signal().ring();
}

/// Asks whoever polls to look at once, and returns the number that its report will answer.
pub fn request_fresh_mail(cx: &Context) -> Result<i64> {
    let now = chrono::Utc::now().timestamp_micros().max(latest_request(cx) + 1);
    write_run_file(cx, "wanted", now.to_string().as_bytes())?;
    cx.signal().ring();
    Ok(now)
}

/// 0 until the first request has made the file.
pub fn latest_request(cx: &Context) -> i64 {
    std::fs::read_to_string(cx.folder().join("run/wanted")).ok().and_then(|text| text.parse().ok()).unwrap_or(0)
}

fn write_report(cx: &Context, report: &Report) -> Result<()> {
    write_run_file(cx, "link.json", &serde_json::to_vec(report)?)
}

/// Atomic but not durable: these files mean nothing after a crash.
fn write_run_file(cx: &Context, name: &str, content: &[u8]) -> Result<()> {
    let path = cx.run_file(name)?;
    private_file::replace_quickly(&path, content).map_err(Error::at(&path))
}

/// The state of the connection while a full disk keeps it from its file.
#[derive(Default)]
struct UnwrittenLink(Mutex<Option<Link>>);
