//! All that a client does in the background while it runs, whichever front end it has.

use tokio::sync::watch;

use super::Service;
use crate::error::Result;

impl Service {
    /// Moves mail and keeps the search index current until the result is dropped.
    /// `wake` is as for [`Service::go_online`], and `warn` hears of trouble with a folder of notes.
    ///
    /// [`Service::watch_names`] is not among them: its dictionary would triple the memory of `serve`.
    pub fn take_up_duties<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
        &self,
        wake: Wake,
        warn: Warn,
    ) -> Result<impl Sized + use<Wake, Warn>> {
        let (online, index) = (self.go_online(wake)?, self.watch_index()?);
        Ok((self.watch_folders(warn)?, index, online))
    }

    /// Changes whenever the log may have: after a commit here, and while online after one in any process.
    pub fn rings(&self) -> watch::Receiver<()> {
        self.profile.bell.listen()
    }
}
