//! The engine's loop. It works in short batches, each one transaction, and starts programs only after the commit.
//!
//! The leader lock keeps two processes from doing this at once, but a suspended holder is passed over and may wake in the
//! middle of anything. So each holder takes a new term, and commits nothing once another has taken a later one.
//! Whatever goes wrong, the engine forgets what it holds and starts again from the store, as after a crash.

pub mod active;
pub mod calls;
pub mod clock;
pub mod intake;
pub mod process_group;
pub mod program;
pub mod starter;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use active::{Active, Finished};
use chrono::{Local, Utc};
use clock::ClockWatch;
use intake::Intake;

use super::store::runs::RunState;
use crate::error::{Error, Result};
use crate::profile::database::{Db, StateKey};
use crate::profile::{Context, HEARTBEAT, LeaderLock};

/// For each half of a batch: taking events in, and running steps. Other writers wait that long.
const SHARE: Duration = Duration::from_millis(10);
/// Between two batches. A waiting writer tries every millisecond.
const BREATH: Duration = Duration::from_millis(2);
const UPKEEP_EVERY: Duration = Duration::from_secs(60);
const RUNS_KEPT_FOR: chrono::Duration = chrono::Duration::days(30);
/// Of each way of ending, so that a busy workflow does not push out the failures.
const MAX_RUNS_KEPT: usize = 10_000;

pub enum News {
    Rung,
    Finished(Finished),
    Stop,
}

#[derive(PartialEq)]
pub enum End {
    Stopped,
    NothingToDo,
}

pub fn has_work(db: &Db) -> Result<bool> {
    Ok(db.has_enabled_workflows()? || db.has_unfinished_runs()?)
}

pub fn run(cx: &Context, tell: &Sender<News>, heard: &Receiver<News>) -> End {
    let mut last_trouble = None;
    loop {
        let ended = LeaderLock::take(cx, "engine").and_then(|leader_lock| match leader_lock {
            Some(leader_lock) => Engine::take_over(cx, tell)?.work(&leader_lock, heard),
            None => Ok((!cx.read(has_work)?).then_some(End::NothingToDo)),
        });
        match ended {
            Ok(Some(end)) => return end,
            Ok(None) => {}
            Err(error) => {
                if last_trouble.replace(error.clone()).as_ref() != Some(&error) {
                    tracing::warn!(%error, "workflows are held up");
                }
            }
        }
        let until = Instant::now() + HEARTBEAT;
        while let Some(Ok(news)) = until.checked_duration_since(Instant::now()).map(|left| heard.recv_timeout(left)) {
            if matches!(news, News::Stop) {
                return End::Stopped;
            }
        }
    }
}

/// One engine's time as the leader.
#[derive(Clone, Copy, PartialEq)]
pub struct Term(i64);

impl Term {
    pub fn check(self, db: &Db) -> Result<()> {
        if db.state(StateKey::EngineTerm)? == self.0 {
            Ok(())
        } else {
            Err(Error::failed(phrase!("engine.passed_over")))
        }
    }
}

struct Engine<'a> {
    cx: &'a Context,
    tell: &'a Sender<News>,
    term: Term,
    intake: Intake,
    clock: ClockWatch,
    /// No run starts until the log has been taken in up to here, so that one of high priority is not overlooked.
    horizon: Option<i64>,
    /// The runs that hold a slot.
    active: VecDeque<Active>,
}

impl<'a> Engine<'a> {
    fn take_over(cx: &'a Context, tell: &'a Sender<News>) -> Result<Self> {
        let term = Term(cx.write(|db| {
            db.requeue(RunState::Running)?;
            // The clock may have been put back while no engine watched it.
            db.requeue(RunState::Waiting)?;
            db.raise(StateKey::EngineTerm)
        })?);
        let clock = ClockWatch::new(Utc::now(), Instant::now());
        Ok(Self { cx, tell, term, intake: Intake::default(), clock, horizon: None, active: VecDeque::new() })
    }

    /// `None` when it has to give way to another process.
    fn work(mut self, leader_lock: &LeaderLock, heard: &Receiver<News>) -> Result<Option<End>> {
        let mut beat_at = Instant::now();
        let mut upkeep_at = Instant::now();
        loop {
            let is_beat = Instant::now() >= beat_at;
            if is_beat {
                if !leader_lock.keep() {
                    return Ok(None);
                }
                beat_at = Instant::now() + HEARTBEAT;
            }
            self.read_clock()?;
            let Some(mut wait) = self.cx.read(|db| self.time_until_work(db, is_beat))? else {
                return Ok(Some(End::NothingToDo));
            };
            if wait.is_zero() {
                self.batch()?;
                self.read_clock()?;
                std::thread::sleep(BREATH);
            }
            if Instant::now() >= upkeep_at {
                self.intake.plan(&Local);
                upkeep_at = Instant::now() + if self.prune()? { UPKEEP_EVERY } else { Duration::ZERO };
            }
            // The heartbeat also notices a clock that has jumped, as it does after a sleep.
            wait = wait.min(beat_at.saturating_duration_since(Instant::now()));
            for news in heard.recv_timeout(wait).into_iter().chain(heard.try_iter()) {
                match news {
                    News::Stop => return Ok(Some(End::Stopped)),
                    News::Finished(finished) if finished.term == self.term => self.hand_over(finished),
                    News::Finished(_) | News::Rung => {}
                }
            }
        }
    }

    /// Once the clock is put back, each run that waits for its next attempt works out that time again.
    fn read_clock(&mut self) -> Result<()> {
        if !self.clock.read(Utc::now(), Instant::now()) {
            return Ok(());
        }
        for active in &mut self.active {
            active.count_waits_again();
        }
        self.cx.write(|db| {
            self.term.check(db)?;
            db.requeue(RunState::Waiting)
        })
    }

    fn hand_over(&mut self, finished: Finished) {
        if let Some(active) = self.active.iter_mut().find(|active| active.run.key == finished.run) {
            active.hear(finished);
        }
    }

    fn has_free_slot(&self) -> bool {
        self.active.len() < self.cx.settings().automation.max_runs()
    }

    /// Only reads, so an event that nobody wants costs no write. `None` if there never will be work.
    fn time_until_work(&mut self, db: &Db, may_save: bool) -> Result<Option<Duration>> {
        self.term.check(db)?;
        self.intake.refresh(db, &Local)?;
        if !has_work(db)? {
            return Ok(None);
        }
        let is_busy = self.active.iter().any(Active::is_ready)
            || self.intake.must_restart(&db.now.with_timezone(&Local))
            || self.intake.skip_unwanted(db)?
            || (self.has_free_slot() && db.next_run()?.is_some())
            || (may_save && self.intake.is_unsaved(db)?);
        let times = self.active.iter().map(Active::wake_at).chain([self.intake.next_time(), db.next_wake()?]);
        let wait = times.flatten().min().map_or(HEARTBEAT, |time| (time - db.now).to_std().unwrap_or_default());
        Ok(Some(if is_busy { Duration::ZERO } else { wait }))
    }

    fn batch(&mut self) -> Result<()> {
        let cx = self.cx;
        cx.in_transaction(|cx| {
            let may_start = cx.write(|db| {
                self.term.check(db)?;
                self.intake.refresh(db, &Local)?;
                self.intake.take_times(db, &Local::now())?;
                db.wake_runs()?;
                let horizon = *self.horizon.get_or_insert(db.last_event()?);
                self.intake.take_events(cx, db, horizon, Instant::now() + SHARE)
            })?;
            if may_start {
                self.horizon = None;
            }
            let until = Instant::now() + SHARE;
            while Instant::now() < until && (self.move_one(cx)? || (may_start && self.start_one(cx)?)) {}
            Ok(())
        })?;
        for active in &mut self.active {
            active.start_calls(cx, self.term, self.tell);
        }
        Ok(())
    }

    /// Returns whether any run could move.
    fn move_one(&mut self, cx: &Context) -> Result<bool> {
        let can_move = |active: &Active| active.is_ready() || active.wake_at().is_some_and(|at| at <= Utc::now());
        let Some(mut active) = self.active.iter().position(can_move).and_then(|at| self.active.remove(at)) else {
            return Ok(false);
        };
        if active.go_on(cx)? == RunState::Running {
            self.active.push_back(active);
        }
        Ok(true)
    }

    fn start_one(&mut self, cx: &Context) -> Result<bool> {
        let next = if self.has_free_slot() { cx.read(|db| db.next_run())? } else { None };
        let Some(run) = next else { return Ok(false) };
        self.active.extend(cx.write(|db| Active::load(db, run))?);
        Ok(true)
    }

    /// Returns whether it got through. With nothing to drop it writes nothing, and wakes nobody.
    fn prune(&self) -> Result<bool> {
        self.cx.store()?.write(|db| {
            let mut is_through = true;
            for state in [RunState::Completed, RunState::Failed, RunState::Cancelled] {
                is_through &= db.prune_runs(state, self.clock.confirmed() - RUNS_KEPT_FOR, MAX_RUNS_KEPT)?;
            }
            db.prune_definitions()?;
            Ok(is_through)
        })
    }
}
