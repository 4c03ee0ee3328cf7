//! What goes into [`App::update`] and what comes out of it.
//!
//! A job is a pair of closures: one that the runtime runs on the right thread, and one that then
//! applies its result to the state. A flow so keeps its question and its answer in one place.

use std::collections::VecDeque;

use super::app::App;
use super::dialog::Note;
use super::terminal::TerminalEvent;
use crate::error::Result;
use crate::profile::Context;
use crate::search::Progress;

pub type Continuation = Box<dyn FnOnce(&mut App) + Send>;
pub type Job = Box<dyn FnOnce(&Context) -> Continuation + Send>;
pub type LongJob = Box<dyn FnOnce(&Context, Progress) -> Continuation + Send>;

pub enum Input {
    Terminal(TerminalEvent),
    /// More events at once than anyone types, such as a paste that the terminal has not marked.
    Burst(VecDeque<TerminalEvent>),
    /// The event log, the connection or the roster may have changed.
    Changed,
    Done(Continuation),
    /// Time has passed.
    Tick,
}

pub enum Effect {
    /// An indexed look at the database, answered before the next key.
    Read(Job),
    /// Anything that may wait for the disk or the roster. These run in order, off the drawing thread.
    Work(Job),
    /// Anything that may wait for the network, on a thread of its own.
    Background(Job),
    /// Work of minutes, on a thread of its own, which says how far it has come.
    Long(LongJob),
    /// Puts text on the clipboard.
    Copy(String),
    /// Hands the terminal to the user's editor, with this draft.
    Edit(String),
    /// Tells the user of new mail, in the way that they chose.
    Notify(String),
    /// Asks the terminal how it shows pictures.
    AskAboutPictures,
    Redraw,
    Suspend,
    Quit,
}

/// A failure shows as a notice. To handle one, ask for `Ok(result)`.
fn job<T: Send + 'static>(
    ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    then: impl FnOnce(&mut App, T) + Send + 'static,
) -> Job {
    Box::new(move |cx| applying(ask(cx), then))
}

fn applying<T: Send + 'static>(answer: Result<T>, then: impl FnOnce(&mut App, T) + Send + 'static) -> Continuation {
    Box::new(move |app| match answer {
        Ok(answer) => then(app, answer),
        Err(error) => app.show_error(&error),
    })
}

impl App {
    pub fn read<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.effects.push(Effect::Read(job(ask, then)));
    }

    pub fn work<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.effects.push(Effect::Work(job(ask, then)));
    }

    pub fn in_background<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.effects.push(Effect::Background(job(ask, then)));
    }

    /// Like [`App::in_background`], with the work's progress beside the hints until it is done.
    pub fn with_progress<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context, Progress) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.progress = Some(tr!("sources.working"));
        self.effects.push(Effect::Long(Box::new(move |cx, progress| applying(ask(cx, progress), then))));
    }

    /// Like [`App::work`], for work that decides where the next keys go: they wait until it is done.
    pub fn work_first<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, Result<T>) + Send + 'static,
    ) {
        self.blocking_jobs += 1;
        self.work(
            |cx| Ok(ask(cx)),
            |app, answer| {
                app.blocking_jobs -= 1;
                then(app, answer);
            },
        );
    }

    /// Like [`App::work_first`], for work that may have to ask the server and must not hold up the worker.
    pub fn background_first<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, Result<T>) + Send + 'static,
    ) {
        self.blocking_jobs += 1;
        self.in_background(
            |cx| Ok(ask(cx)),
            |app, answer| {
                app.blocking_jobs -= 1;
                then(app, answer);
            },
        );
    }

    /// Writes beneath the fields of the form on top, before the next key.
    pub fn annotate(&mut self, ask: impl FnOnce(&Context) -> Vec<Note> + Send + 'static) {
        self.read(
            |cx| Ok(ask(cx)),
            |app, notes| {
                if let Some(form) = app.dialogs.last_mut() {
                    form.annotate(notes);
                }
            },
        );
    }

    /// Does the work of the form on top. It closes on success, and otherwise stays with its text and the reason.
    pub fn submit<T: Send + 'static>(
        &mut self,
        ask: impl FnOnce(&Context) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        self.work_first(ask, |app, answer| match answer {
            Ok(answer) => {
                app.dialogs.pop();
                then(app, answer);
            }
            Err(error) => app.fail_form(&error),
        });
    }
}
