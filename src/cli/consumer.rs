//! The program at the other end of standard output, and whether it has taken what was written.
//!
//! A write succeeds as soon as the pipe has room, and what lies in the pipe is lost with its consumer.

use std::time::{Duration, Instant};

use system::Channel;

/// How long a consumer may leave all of the output untouched before it is taken to be waiting for us to end.
const PATIENCE: Duration = Duration::from_secs(10);
/// A consumer that keeps up takes a line sooner than the shortest sleep would end.
const BUSY_WAIT: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Uptake {
    /// All that was written has been read. That is so at once for a terminal or a file.
    Taken,
    Waiting,
    /// The consumer has gone, and left some of it unread.
    Lost,
}

pub struct Consumer {
    channel: Channel,
    has_taken_any: bool,
}

impl Consumer {
    /// For a command that waits for what it prints to be taken.
    pub fn paced() -> Self {
        let consumer = Self::unpaced();
        consumer.channel.keep_small();
        consumer
    }

    pub fn unpaced() -> Self {
        Self { channel: Channel::of_standard_output(), has_taken_any: false }
    }

    pub fn is_gone(&self) -> bool {
        self.channel.is_closed()
    }

    /// Waits for as long as the consumer lives and leaves something unread.
    pub fn wait(&mut self) -> Uptake {
        self.wait_at_most(Duration::MAX)
    }

    /// As [`Self::wait`], but gives up on a consumer that never begins: some read only once the command has ended.
    pub fn wait_unless_idle(&mut self) -> Uptake {
        self.wait_at_most(if self.has_taken_any { Duration::MAX } else { PATIENCE })
    }

    pub fn wait_at_most(&mut self, longest: Duration) -> Uptake {
        let began = Instant::now();
        loop {
            let uptake = self.channel.uptake();
            let waited = began.elapsed();
            if uptake != Uptake::Waiting || waited >= longest {
                self.has_taken_any |= uptake == Uptake::Taken;
                return uptake;
            }
            if waited < BUSY_WAIT {
                std::thread::yield_now();
            } else {
                std::thread::sleep((waited / 4).min(LONGEST_PAUSE));
            }
        }
    }
}

#[cfg(unix)]
mod system {
    use std::io::stdout;
    use std::os::fd::AsRawFd;
    use std::time::Duration;

    use filedescriptor::{POLLERR, POLLHUP, POLLOUT, poll, pollfd};
    use rustix::fs::{FileType, fstat};

    use super::Uptake;

    pub enum Channel {
        Pipe,
        /// What Node gives a child in place of a pipe.
        Socket,
        Other,
    }

    impl Channel {
        pub fn of_standard_output() -> Self {
            match fstat(stdout()).map(|status| FileType::from_raw_mode(status.st_mode)) {
                Ok(FileType::Fifo) => Self::Pipe,
                Ok(FileType::Socket) => Self::Socket,
                _ => Self::Other,
            }
        }

        /// A socket does not tell its writer how much is unread. With the smallest buffer, it is writable only when
        /// that is at most about 200 bytes, which is less than any message in JSON.
        pub fn keep_small(&self) {
            if matches!(self, Self::Socket)
                && let Err(error) = socket2::SockRef::from(&stdout()).set_send_buffer_size(1)
            {
                tracing::warn!(%error, "the buffer of standard output keeps its size");
            }
        }

        pub fn is_closed(&self) -> bool {
            !matches!(self, Self::Other) && events() & (POLLERR | POLLHUP) != 0
        }

        pub fn uptake(&self) -> Uptake {
            match self {
                Self::Pipe => {
                    // In this order, since a consumer may read its last line and go between the two looks.
                    let is_closed = self.is_closed();
                    match rustix::io::ioctl_fionread(stdout()) {
                        Ok(0) | Err(_) => Uptake::Taken,
                        Ok(_) if is_closed => Uptake::Lost,
                        Ok(_) => Uptake::Waiting,
                    }
                }
                // A socket that is closed with something unread leaves an error with its writer.
                Self::Socket => match events() {
                    events if events & POLLERR != 0 => Uptake::Lost,
                    events if events & (POLLOUT | POLLHUP) != 0 => Uptake::Taken,
                    _ => Uptake::Waiting,
                },
                Self::Other => Uptake::Taken,
            }
        }
    }

    /// A look that is interrupted has seen nothing, and the next one will.
    fn events() -> i16 {
        let mut watched = [pollfd { fd: stdout().as_raw_fd(), events: POLLOUT, revents: 0 }];
        poll(&mut watched, Some(Duration::ZERO)).map_or(0, |_| watched[0].revents)
    }
}

/// Here a writer cannot ask what is unread, so what has been written counts as taken.
#[cfg(not(unix))]
mod system {
    use super::Uptake;

    pub struct Channel;

    impl Channel {
        pub fn of_standard_output() -> Self {
            Self
        }

        pub fn keep_small(&self) {}

        pub fn is_closed(&self) -> bool {
            false
        }

        pub fn uptake(&self) -> Uptake {
            Uptake::Taken
        }
    }
}
