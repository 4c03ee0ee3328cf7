//! The demo's poll, and how the scripted peers take part in any other.

use super::Actor;
use super::script::Role;
use crate::error::Result;
use crate::meetings::polls::{self, Invitees, Task};
use crate::meetings::{Occasion, Plan};
use crate::messaging::Party;
use crate::messaging::model::Message;

const TIMES: [&str; 3] = ["next Friday 7pm", "next Saturday 6pm", "next Sunday noon"];

impl Actor {
    pub(super) fn open_poll(&self, group: &Party) -> Result<()> {
        let plan = Plan { title: tr!("demo.poll.title"), place: tr!("demo.poll.place"), ..Plan::default() };
        let draft = polls::draft_times(&self.cx, &plan, &TIMES.map(str::to_owned), Occasion::New)?;
        let invitees = Invitees::of(&self.cx, &[self.cx.party(&group.who())?])?;
        polls::open(&self.cx, &invitees, &draft, true).map(drop)
    }

    /// Does whatever the poll waits for. Each step ends that wait, so peers never answer each other for ever.
    pub(super) fn take_part(&self, message: &Message) -> Result<()> {
        let Some((key, _)) = polls::step_of(message) else { return Ok(()) };
        let now = chrono::Utc::now();
        let poll = polls::get(&self.cx, key)?;
        let Some(task) = poll.task(now) else { return Ok(()) };
        match task {
            Task::Vote => {
                let count = poll.terms.times.len();
                // They differ, so that the grid has something to show.
                let suited = if self.role == Role::Wang { usize::from(count > 2)..count } else { 0..count.max(2) - 1 };
                polls::vote(&self.cx, key, Some(&suited.collect::<Vec<_>>()), true)?
            }
            Task::Decide => {
                // The user should see their vote in the grid before it closes.
                std::thread::sleep(super::script::TIME_TO_ANSWER * 2);
                polls::decide(&self.cx, key, poll.best(now).unwrap_or(0), true)?
            }
            Task::Answer => polls::attend(&self.cx, key, true, &tr!("demo.accept"), true)?,
        };
        Ok(())
    }
}
