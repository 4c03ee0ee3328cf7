//! The real [`App`] under arbitrary input, over the demo's profile. Actions and keys come from their own tables, so
//! new ones are tried without a change here.
//!
//! Only the jobs on the profile are carried out. Exports write where the user says, so the run has a process of its own
//! whose home and working folder are temporary, which finds no programs, and in whose dialogs no slash or colon is typed.

mod in_a_group;
mod partial_work;
mod stranger;
mod typing;

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fastrand::Rng;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use strum::IntoEnumIterator;

use super::action::Action;
use super::app::{App, Now};
use super::canvas::Canvas;
use super::effect::{Effect, Input};
use super::keymap::{Keymap, Place};
use super::terminal::TerminalEvent;
use super::theme::{Depth, Theme};
use super::{Launch, frame};
use crate::demo::Demo;
use crate::hub::{Hub, Options};
use crate::i18n::Language;
use crate::oceanbus::HubUrl;
use crate::profile::{Context, Setup};
use crate::{client, files, messaging};

const CONFINED: &str = "OCEAN_CHAT_TEST_CONFINED";
const SEED: &str = "OCEAN_CHAT_SEED";
const STEPS: usize = 1_000;
const STEPS_BETWEEN_GROUPS: usize = 40;

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", "老王", "Alice", "明天１４：３０", "next Friday 7pm", "weekdays 9-17", "out.csv", "out.ics", "{\"a\": 1}", "99999999999",
    "❤️👨‍👩‍👧🇨🇳e\u{301}", "\u{301}\u{200D}", "one\r\ntwo\n\n\tthree", "\x1b[2J\x07\u{9B}\u{202E}evil", "```\n\tlet 宽 = 1;\n```",
    "体检预约，专家推荐。「周日爬山？」", "Supercalifragilisticexpialidocious", "see http://127.0.0.1:9/a", "@", "＠o", "tada", "3d", "note.txt",
    "~/note.txt", "a\nlong\npaste\n\n",
];

struct Monkey {
    app: App,
    cx: Context,
    stranger: Context,
    random: Rng,
    now: Now,
}

impl Monkey {
    fn new(folder: &Path, hub: &HubUrl, seed: u64) -> Self {
        // The scripted peers stop here, so that only the seed decides what happens.
        let cx = Demo::start(folder, hub).unwrap().user.clone();
        let stranger = client::open(folder.join("odd"), folder.join("odd/roster.json"), |_, _| {});
        stranger
            .set_up(
                &Setup { name: "Odd".into(), hub: hub.clone(), hosting: None, pin: None, invitation: None },
                &|_| (),
            )
            .unwrap();
        messaging::exchange_mail(&stranger).unwrap();
        let now = Now { instant: Instant::now(), local: chrono::Local::now() };
        let identity = cx.identity().unwrap();
        let position = messaging::last_event(&cx).unwrap();
        let app = App::new(
            identity,
            Launch::default(),
            Theme::of(cx.settings(), Depth::Full).0,
            Keymap::of(cx.settings()).0,
            Rect::new(0, 0, 80, 24),
            now,
            position,
        );
        let mut monkey = Self { app, cx, stranger, random: Rng::with_seed(seed), now };
        monkey.feed(Input::Tick);
        monkey
    }

    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        for _ in 0..1_000 {
            let Some(input) = inputs.pop_front() else { return };
            for effect in self.app.update(input, self.now) {
                if let Effect::Read(job) | Effect::Work(job) | Effect::Background(job) = effect {
                    inputs.push_back(Input::Done(job(&self.cx)));
                }
            }
        }
        panic!("the screen never stops asking for work");
    }

    fn pass(&mut self, time: Duration) {
        self.now = Now { instant: self.now.instant + time, local: self.now.local + time };
    }

    fn text(&mut self) -> String {
        let times = if self.random.u8(..10) == 0 { 30 } else { 1 };
        self.random.choice(TEXTS).unwrap().repeat(times)
    }

    fn key(&mut self) -> KeyEvent {
        use KeyCode::*;
        let tables = [self.app.place(), Place::Everywhere].map(|place| self.app.keymap.table(place));
        let bound: Vec<_> = tables.into_iter().flatten().flat_map(|(_, keys)| keys.to_vec()).collect();
        let common = [Enter, Enter, Enter, Esc, Esc, Tab, BackTab, Up, Down, Left, Right, Home, End, Backspace, Delete];
        match self.random.u8(..10) {
            0..5 => self.random.choice(common).unwrap().into(),
            5..8 => self.random.choice(bound).map(|key| KeyEvent::new(key.code, key.modifiers)).unwrap(),
            8 => {
                KeyEvent::new(Char(self.random.char(' '..='~')), KeyModifiers::from_bits_truncate(self.random.u8(..8)))
            }
            _ => Char(self.random.char('\0'..'\u{1FFFF}')).into(),
        }
    }

    fn mouse(&mut self) -> MouseEvent {
        use MouseEventKind::*;
        let kinds = [ScrollUp, ScrollDown, Down(MouseButton::Left), Up(MouseButton::Left), Down(MouseButton::Right)];
        let column = self.random.u16(..self.app.size.width + 3);
        let row = self.random.u16(..self.app.size.height + 3);
        MouseEvent { kind: self.random.choice(kinds).unwrap(), column, row, modifiers: KeyModifiers::NONE }
    }

    fn resize(&mut self) -> TerminalEvent {
        let (columns, rows) = self.random.choice([(2, 2), (30, 14), (70, 20), (130, 45), (130, 45)]).unwrap();
        let least = |most: u16| if most > 2 { most / 3 } else { 0 };
        self.app.size = Rect::new(0, 0, self.random.u16(least(columns)..columns), self.random.u16(least(rows)..rows));
        TerminalEvent::Resize(self.app.size.width, self.app.size.height)
    }

    fn receive_mail(&mut self) {
        let text = self.text();
        let name = self.text();
        if let Err(error) = stranger::act(&self.stranger, &self.app.identity.openid, &text, &name, &mut self.random) {
            println!("the stranger was refused: {error}");
        }
        files::exchange_mail(&self.stranger, &|_, _| ()).unwrap();
        messaging::exchange_mail(&self.cx).unwrap();
    }

    /// Returns the action, if one was run as the palette runs it.
    fn step(&mut self, tried: &BTreeSet<Action>) -> Option<Action> {
        let pause = Duration::from_millis(self.random.choice([1, 30, 700, 700, 6_000]).unwrap());
        self.pass(pause);
        let event = match self.random.u8(..100) {
            0..35 if self.app.dialogs.is_empty() => {
                let possible: Vec<_> = Action::iter().filter(|action| self.app.can(*action)).collect();
                // Most apply only now and then, and should not miss their turn.
                let untried: Vec<_> = possible.iter().filter(|action| !tried.contains(action)).copied().collect();
                let is_curious = !untried.is_empty() && self.random.bool();
                let action = self.random.choice(if is_curious { untried } else { possible }).unwrap();
                println!("{action:?}");
                self.feed(Input::Done(Box::new(move |app| app.perform(action))));
                return Some(action);
            }
            0..70 => TerminalEvent::Key(self.key()),
            70..80 => TerminalEvent::Paste(self.text()),
            80..89 => TerminalEvent::Mouse(self.mouse()),
            89..95 => self.resize(),
            95 => TerminalEvent::Focus(self.random.bool()),
            _ => {
                self.receive_mail();
                TerminalEvent::Resumed
            }
        };
        let may_lead_out = match &event {
            TerminalEvent::Key(key) => matches!(key.code, KeyCode::Char('/' | '／' | ':')),
            TerminalEvent::Paste(text) => text.contains('/'),
            _ => false,
        };
        if !may_lead_out || self.app.dialogs.is_empty() {
            println!("{event:?}");
            self.feed(Input::Terminal(event));
        }
        None
    }

    fn frame(&self) -> (Buffer, Option<Position>) {
        let mut buffer = Buffer::empty(self.app.size);
        let caret = Canvas::paint(&mut buffer, &self.app.theme, |canvas| frame::draw(canvas, &self.app)).caret;
        (buffer, caret)
    }

    fn draw(&self) {
        let (buffer, caret) = self.frame();
        assert!(caret.is_none_or(|caret| self.app.size.contains(caret)), "{caret:?} is outside {buffer:?}");
        let is_active = |character: char| character.is_control() || character == '\u{202E}';
        assert!(!buffer.content.iter().any(|cell| cell.symbol().contains(is_active)), "not inert: {buffer:?}");
    }

    /// How often the screen asks to be woken in ten minutes in which nothing happens.
    fn idle_wakings(&mut self) -> usize {
        let end = self.now.instant + Duration::from_secs(600);
        let mut wakings = 0;
        while self.now.instant < end && wakings < 1_000 {
            self.pass(self.app.next_tick());
            self.feed(Input::Tick);
            wakings += 1;
        }
        wakings
    }
}

fn run_confined(home: &Path) {
    let listen = (std::net::Ipv4Addr::LOCALHOST, 0).into();
    let hub = Hub::start(Options { difficulty: Some(0), ..Options::new(home.join("hub"), listen) }).unwrap();
    std::fs::write(home.join("note.txt"), "a file to pick").unwrap();
    let first: u64 = std::env::var(SEED).map_or(1, |seed| seed.parse().unwrap());
    let mut tried = BTreeSet::new();
    let mut echoes = 0;
    for (seed, language) in (first..).zip([Language::En, Language::Zh]) {
        eprintln!("{SEED}={first}, in {language:?}");
        language.activate();
        let mut monkey = Monkey::new(&home.join(seed.to_string()), &HubUrl::parse(&hub.base_url()).unwrap(), seed);
        let mut in_a_group = in_a_group::ACTIONS.into_iter().cycle();
        for step in 1..=STEPS {
            if step % STEPS_BETWEEN_GROUPS == 1 {
                tried.extend(in_a_group.next().filter(|action| monkey.act_in_a_new_group(*action)));
            }
            tried.extend(monkey.step(&tried));
            monkey.draw();
            if step % 4 == 0 {
                monkey.feed(Input::Changed);
            }
            if step % 8 == 0 {
                monkey.check_list_against_a_fresh_one();
                echoes += usize::from(monkey.check_echo_against_a_whole_frame());
            }
        }
        let wakings = monkey.idle_wakings();
        assert!(wakings < 30, "an idle screen woke {wakings} times");
    }
    assert!(echoes > 0, "no key was echoed by itself");
    let missed: Vec<_> = in_a_group::ACTIONS.iter().filter(|action| !tried.contains(action)).collect();
    assert!(missed.is_empty(), "the run never came to {missed:?}");
    assert!(tried.len() > Action::iter().count() / 2, "the run got no further than {tried:?}");
}

#[test]
fn any_input_at_any_size_draws_an_inert_frame_and_then_rests() {
    if let Some(home) = std::env::var_os(CONFINED) {
        return run_confined(Path::new(&home));
    }
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]).current_dir(&home).env_clear();
    command.envs([CONFINED, "HOME", "TMPDIR", "PATH"].map(|name| (name, home.path())));
    command.envs([SEED, "RUST_BACKTRACE"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    let output = command.output().unwrap();
    let inputs = String::from_utf8_lossy(&output.stdout);
    let report = String::from_utf8_lossy(&output.stderr);
    let last: Vec<_> = inputs.lines().rev().take(25).collect();
    assert!(output.status.success() && report.contains(SEED), "{report}\nThe last inputs, latest first: {last:#?}");
}
