//! The one loop that does the screen's I/O: it feeds inputs to the state, runs its effects and draws it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;

use super::app::{App, Now};
use super::attention::Notifier;
use super::canvas::Canvas;
use super::effect::{Effect, Input, Job};
use super::terminal::TerminalEvent;
use super::typing::Echo;
use super::{Launch, Screen, chats, clipboard, frame, programs};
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
        cx.store()?.cache_little()?;
        let keymap = std::mem::take(&mut self.keymap);
        let position = messaging::last_event(cx)?;
        let mut app = App::new(cx.identity()?, launch, self.theme, keymap, self.terminal.size(), now(), position);
        app.set_settings_file(std::mem::take(&mut self.settings_file));
        let mut runtime = Runtime { screen: &mut self, cx, app, worker: None, quitting: false };
        runtime.feed(Input::Tick);
        runtime.draw();

        // At most one `Changed` waits in the channel; the log holds what it is about.
        let announced = Arc::new(AtomicBool::new(false));
        let sender = runtime.screen.inputs.poster();
        let waiting = announced.clone();
        let wake = move || {
            if !waiting.swap(true, Ordering::SeqCst) {
                sender.post(Input::Changed);
            }
        };
        let sender = runtime.screen.inputs.poster();
        let warn = move |words: String| sender.post(Input::Done(Box::new(|app| app.notify(words, false))));
        let _background_tasks = (client::start_all_background_tasks(cx, wake, warn)?, contacts::watch_names(cx)?);

        let (jobs, queue) = mpsc::channel::<Job>();
        let own = cx.detach();
        let results = runtime.screen.inputs.poster();
        let worker = std::thread::spawn(move || {
            let own = own.attach();
            // A history that does not open is reported by the first job.
            let _ = own.store().and_then(|store| store.cache_little());
            for job in queue.iter() {
                results.post(Input::Done(job(&own)));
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
        let mut has_more = false;
        let mut needs_frame = false;
        while !self.quitting {
            let next_tick = self.app.now.instant + self.app.next_tick();
            let patience = if has_more { Duration::ZERO } else { next_tick.saturating_duration_since(Instant::now()) };
            self.screen.inputs.wait(&mut self.screen.terminal, patience);
            let started = Instant::now();
            let mut input = self.screen.inputs.take().or_else(|| (next_tick <= started).then_some(Input::Tick));
            has_more = false;
            while let Some(next) = input {
                if matches!(next, Input::Changed) {
                    announced.store(false, Ordering::SeqCst);
                }
                match next {
                    Input::Changed if self.app.defers_refresh(Instant::now()) => {}
                    Input::Terminal(TerminalEvent::Key(key)) if !needs_frame && started < next_tick => {
                        needs_frame = !self.echo(key);
                    }
                    _ => {
                        self.feed(next);
                        needs_frame = true;
                    }
                }
                has_more = self.quitting || started.elapsed() >= LONGEST_BATCH;
                let queued_key = || self.app.has_input_to_handle().then_some(Input::Tick);
                input = if has_more { None } else { self.screen.inputs.take().or_else(queued_key) };
            }
            if needs_frame && self.app.frame_held_until().is_none() {
                self.draw();
                needs_frame = false;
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

    /// Applies a key and, if it changes nothing but the draft, draws that alone. Returns whether it did.
    fn echo(&mut self, key: KeyEvent) -> bool {
        // Of several keys, only the last needs a frame.
        let is_last = !self.screen.inputs.has_events();
        match if is_last { self.app.type_in_passing(key, now()) } else { Echo::NotTyped } {
            Echo::NotTyped => self.feed(Input::Terminal(TerminalEvent::Key(key))),
            Echo::Beyond => self.feed(Input::Tick),
            Echo::Within(area) => {
                let app = &self.app;
                let view = |canvas: &mut Canvas| chats::draw_draft(canvas, app, area);
                let drawn = self.screen.terminal.draw_part(area, |buffer| Canvas::paint(buffer, &app.theme, view));
                // The whole frame reports a terminal that has gone.
                return drawn.unwrap_or(false);
            }
        }
        false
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
                let results = self.screen.inputs.poster();
                std::thread::spawn(move || results.post(Input::Done(job(&own.attach()))));
            }
            (Effect::Long(job), _) => {
                let own = self.cx.detach();
                let results = self.screen.inputs.poster();
                std::thread::spawn(move || {
                    let show = |words| results.post(Input::Done(Box::new(move |app| app.progress = words)));
                    let then = job(&own.attach(), &mut |words| show(Some(words)));
                    show(None);
                    results.post(Input::Done(then));
                });
            }
            (Effect::Copy(text), _) => {
                let results = self.screen.inputs.poster();
                std::thread::spawn(move || {
                    if let Some(advice) = clipboard::copy(&text) {
                        results.post(Input::Done(Box::new(|app| app.notify(advice, false))));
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
        let edited = self.screen.terminal.hand_over(|| programs::edit(draft));
        // Keys typed ahead were meant for the editor, and an Enter among them would send its text unseen.
        self.screen.inputs.drop_keys();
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
        while let Some(input) = self.screen.inputs.take() {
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
