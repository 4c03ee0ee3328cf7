//! The one loop that does the screen's I/O: it feeds inputs to the state, runs its effects and draws it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::app::{App, Now};
use super::attention::Notifier;
use super::canvas::Canvas;
use super::effect::{Effect, Input, Job};
use super::terminal::TerminalEvent;
use super::{Launch, Screen, clipboard, frame, post, programs};
use crate::error::{Error, Result};
use crate::messaging::Link;
use crate::messaging::model::Delivery;
use crate::profile::Context;
use crate::{client, contacts, messaging};

/// Inputs that are already waiting share one frame, but not for longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(16);
/// How long quitting waits for a message that was just written to get out.
const LAST_CHANCE_TO_SEND: Duration = Duration::from_secs(1);

struct Runtime<'a> {
    screen: &'a mut Screen,
    cx: &'a Context,
    app: App,
    /// `None` once the screen is closing, or before its first frame: work is then done on the spot.
    worker: Option<Sender<Job>>,
    quitting: bool,
}

fn now() -> Now {
    Now { instant: Instant::now(), local: chrono::Local::now() }
}

impl Screen {
    /// Runs the chat screen until the user quits or the terminal goes away.
    pub fn chat(mut self, cx: &Context, launch: Launch) -> Result<()> {
        let mut app =
            App::new(cx.identity()?, launch, self.theme, self.terminal.size(), now(), messaging::last_event(cx)?);
        app.configure(std::mem::take(&mut self.keymap), std::mem::take(&mut self.settings_file));
        let mut runtime = Runtime { screen: &mut self, cx, app, worker: None, quitting: false };
        runtime.feed(Input::Tick);
        runtime.draw();

        // At most one `Changed` waits in the channel; the log holds what it is about.
        let announced = Arc::new(AtomicBool::new(false));
        let sender = runtime.screen.sender.clone();
        let waiting = announced.clone();
        let wake = move || {
            if !waiting.swap(true, Ordering::SeqCst) {
                post(&sender, Input::Changed);
            }
        };
        let sender = runtime.screen.sender.clone();
        let warn = move |words: String| post(&sender, Input::Done(Box::new(|app| app.notify(words, false))));
        let _background_tasks = (client::start_all_background_tasks(cx, wake, warn)?, contacts::watch_names(cx)?);

        let (jobs, queue) = mpsc::channel::<Job>();
        let own = cx.detach();
        let results = runtime.screen.sender.clone();
        let worker = std::thread::spawn(move || {
            let own = own.attach();
            for job in queue.iter() {
                post(&results, Input::Done(job(&own)));
            }
        });
        runtime.worker = Some(jobs);
        runtime.run(&announced);

        runtime.worker = None;
        // A panic there has been reported by the panic hook, and the drafts must still be saved.
        let _ = worker.join();
        runtime.finish()
    }
}

impl Runtime<'_> {
    fn run(&mut self, announced: &AtomicBool) {
        while !self.quitting {
            let mut input = Some(self.screen.inputs.recv_timeout(self.app.next_tick()).unwrap_or(Input::Tick));
            let started = Instant::now();
            let mut may_have_changed = false;
            while let Some(next) = input {
                let is_change = matches!(next, Input::Changed);
                if is_change {
                    announced.store(false, Ordering::SeqCst);
                }
                if !(is_change && self.app.defers_refresh(Instant::now())) {
                    self.feed(next);
                    may_have_changed = true;
                }
                let more = !self.quitting && started.elapsed() < LONGEST_BATCH;
                input = if more { self.screen.inputs.try_recv().ok() } else { None };
            }
            if may_have_changed && self.app.frame_held_until().is_none() {
                self.draw();
            } else {
                // The next sleep is reckoned from this time.
                self.app.now.instant = Instant::now();
            }
        }
    }

    /// Applies one input, and the answers that it asks for and can have at once.
    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            self.app.size = self.screen.terminal.size();
            for effect in self.app.update(input, now()) {
                inputs.extend(self.perform(effect));
            }
        }
    }

    fn perform(&mut self, effect: Effect) -> Option<Input> {
        match (effect, &self.worker) {
            (Effect::Work(job), Some(worker)) => {
                if worker.send(job).is_err() {
                    tracing::warn!("the screen's worker has stopped, so a job was dropped");
                }
            }
            (Effect::Read(job) | Effect::Work(job), _) => return Some(Input::Done(job(self.cx))),
            (Effect::Background(job), _) => {
                let own = self.cx.detach();
                let results = self.screen.sender.clone();
                std::thread::spawn(move || post(&results, Input::Done(job(&own.attach()))));
            }
            (Effect::Long(job), _) => {
                let own = self.cx.detach();
                let results = self.screen.sender.clone();
                std::thread::spawn(move || {
                    let show = |words| post(&results, Input::Done(Box::new(move |app| app.progress = words)));
                    let then = job(&own.attach(), &mut |words| show(Some(words)));
                    show(None);
                    post(&results, Input::Done(then));
                });
            }
            (Effect::Copy(text), _) => {
                let results = self.screen.sender.clone();
                std::thread::spawn(move || {
                    if let Some(advice) = clipboard::copy(&text) {
                        post(&results, Input::Done(Box::new(|app| app.notify(advice, false))));
                    }
                });
            }
            (Effect::Edit(draft), _) => return Some(self.edit(&draft)),
            (Effect::Notify(words), _) => {
                Notifier::choose(self.cx.settings().notifications, |name| std::env::var(name).ok()).notify(&words);
            }
            (Effect::AskAboutPictures, _) => self.quitting |= self.screen.terminal.ask_about_pictures().is_err(),
            (Effect::Redraw, _) => self.screen.terminal.redraw(),
            (Effect::Suspend, _) => {
                self.finish_work();
                self.quitting |= self.screen.terminal.suspend().is_err();
            }
            (Effect::Quit, _) => self.quitting = true,
        }
        None
    }

    /// Waits for the editor, while the network's thread goes on storing mail.
    fn edit(&mut self, draft: &str) -> Input {
        self.finish_work();
        let Screen { terminal, inputs, sender, .. } = &mut *self.screen;
        let edited = terminal.hand_over(|| {
            // Keys typed ahead were meant for the editor, and an Enter among them would send its text unseen.
            let waiting: Vec<_> =
                inputs.try_iter().filter(|it| !matches!(it, Input::Terminal(TerminalEvent::Key(_)))).collect();
            for input in waiting {
                post(sender, input);
            }
            programs::edit(draft)
        });
        self.app.queued_input.clear();
        Input::Done(Box::new(|app| match edited {
            Ok(text) => app.edit_draft(|field| field.replace_all(&text)),
            Err(error) => app.show_error(&error),
        }))
    }

    /// Waits for the worker to fall idle, so that a suspended screen holds no lock and has its draft on disk.
    fn finish_work(&self) {
        let (done, finished) = mpsc::channel::<()>();
        let last_job: Job = Box::new(move |_| {
            drop(done);
            Box::new(|_| ())
        });
        let Some(worker) = &self.worker else { return };
        if worker.send(last_job).is_err() {
            return;
        }
        // Nothing is ever sent: the wait ends when the job drops `done`, or times out.
        let _ = finished.recv_timeout(LAST_CHANCE_TO_SEND);
    }

    fn draw(&mut self) {
        let app = &self.app;
        self.screen.terminal.set_title(app.window_title());
        let drawn =
            self.screen.terminal.draw(|buffer| Canvas::paint(buffer, &app.theme, |canvas| frame::draw(canvas, app)));
        self.quitting |= drawn.is_err();
    }

    /// Saves the drafts. One that cannot be saved comes back in the error, to be printed.
    fn finish(mut self) -> Result<()> {
        while let Ok(input) = self.screen.inputs.try_recv() {
            if matches!(input, Input::Done(_)) {
                self.feed(input);
            }
        }
        let mut lost: Option<Error> = None;
        for (party, draft) in self.app.take_unsaved_drafts() {
            if let Err(error) = client::save_draft(self.cx, &party, &draft) {
                let unsaved = phrase!("compose.unsaved", name = party.name(), text = draft.text);
                lost = Some(lost.unwrap_or(error).and(unsaved));
            }
        }
        let started = Instant::now();
        let cx = self.cx;
        let is_sending = || {
            let queued =
                messaging::outbox(cx).is_ok_and(|unsent| unsent.iter().any(|it| it.delivery == Delivery::Queued));
            queued && matches!(messaging::link(cx), Link::Online | Link::Connecting)
        };
        while started.elapsed() < LAST_CHANCE_TO_SEND && is_sending() {
            std::thread::sleep(Duration::from_millis(5));
        }
        match lost {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
