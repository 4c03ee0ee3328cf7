//! The state of the connection, which the polling process publishes for the others.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::private_file;
use crate::service::Service;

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
            Self::KeyRefused => Some(crate::bus::BusError::KeyRefused.to_string()),
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Report {
    pub link: Link,
    /// The latest request for fresh mail that this report answers.
    pub answers: i64,
}

impl Service {
    pub fn link(&self) -> Link {
        self.link_report().unwrap_or_default().link
    }

    pub(super) fn link_report(&self) -> Option<Report> {
        let unwritten = self.profile.unwritten_link.lock().ok().and_then(|link| link.clone());
        let published = || serde_json::from_slice(&std::fs::read(self.folder().join("run/link.json")).ok()?).ok();
        unwritten.map(|link| Report { link, answers: 0 }).or_else(published)
    }

    pub(super) fn publish_link(&self, link: Link, answers: i64) {
        if link != self.link() {
            match &link {
                // The poller has logged the cause, without the server's own words.
                Link::Offline(_) => tracing::info!("connection: Offline"),
                link => tracing::info!("connection: {link:?}"),
            }
        }
        let report = Report { link, answers };
        let written = self.write_run_file("link.json", &serde_json::to_vec(&report).unwrap_or_default());
        if let Ok(mut unwritten) = self.profile.unwritten_link.lock() {
            *unwritten = written.is_err().then_some(report.link);
        }
        self.profile.bell.ring();
    }

    /// Asks whoever polls to look at once, and returns the number that its report will answer.
    pub(super) fn request_fresh_mail(&self) -> Result<i64> {
        let now = chrono::Utc::now().timestamp_micros().max(self.latest_request() + 1);
        self.write_run_file("wanted", now.to_string().as_bytes())?;
        self.profile.bell.ring();
        Ok(now)
    }

    pub(super) fn latest_request(&self) -> i64 {
        std::fs::read_to_string(self.folder().join("run/wanted")).ok().and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    /// Atomic but not durable: these files mean nothing after a crash.
    fn write_run_file(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.run_file(name)?;
        private_file::replace_quickly(&path, content).map_err(Error::at(&path))
    }
}
