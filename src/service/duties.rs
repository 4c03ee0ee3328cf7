//! All that a client does in the background while it runs, whichever front end it has.

use tokio::sync::watch;

use super::Service;
use super::automation::Keeper;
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
        self.take_up(move |_| wake(), warn)
    }

    /// As [`Service::take_up_duties`], and also runs workflows and takes in the queue folder.
    pub fn take_up_all_duties<Wake: Fn() + Send + 'static, Warn: Fn(String) + Send + 'static>(
        &self,
        wake: Wake,
        warn: Warn,
    ) -> Result<impl Sized + use<Wake, Warn>> {
        let keeper = Keeper::new(self)?;
        let wake_engine = keeper.waker();
        let wake = move |service: &Self| {
            wake();
            // The profile that a restored copy was made of may be running the same workflows.
            if !service.is_standby() {
                wake_engine(service);
            }
        };
        // The keeper is dropped last, so that nothing starts the engine again behind it.
        Ok((self.take_up(wake, warn)?, self.watch_queue()?, keeper))
    }

    fn take_up<Wake: Fn(&Self) + Send + 'static, Warn: Fn(String) + Send + 'static>(
        &self,
        wake: Wake,
        warn: Warn,
    ) -> Result<impl Sized + use<Wake, Warn>> {
        let online = self.go_online_with(wake)?;
        let index = self.watch_index()?;
        Ok((self.watch_folders(warn)?, index, online))
    }

    /// Changes whenever the log may have: after a commit here, and while online after one in any process.
    pub fn rings(&self) -> watch::Receiver<()> {
        self.profile.bell.listen()
    }
}
