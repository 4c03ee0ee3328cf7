//! All that a client does in the background while it runs, whichever front end it has.

use tokio::sync::watch;

use super::Service;
use crate::error::Result;

impl Service {
    /// Moves mail, counts names and keeps the search index current until the result is dropped.
    /// `wake` is as for [`Service::go_online`], and `warn` hears of trouble with a folder of notes.
    pub fn take_up_duties<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
        &self,
        wake: Wake,
        warn: Warn,
    ) -> Result<impl Sized + use<Wake, Warn>> {
        let (online, names, index) = (self.go_online(wake)?, self.watch_names()?, self.watch_index()?);
        Ok((self.watch_folders(warn)?, index, names, online))
    }

    /// Changes whenever the log may have: after a commit here, and while online after one in any process.
    pub fn rings(&self) -> watch::Receiver<()> {
        self.profile.bell.listen()
    }
}
