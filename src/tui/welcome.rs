//! The first run: choosing a server and a name. Nothing touches the network until the user has chosen.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, cells, centred, span, take_bottom, take_top, wrapped};
use super::dialog::{Fields, Hint, Outcome, hint};
use super::effect::Input;
use super::keymap::Key;
use super::terminal::TerminalEvent;
use super::{Screen, frame};
use crate::error::Result;
use crate::service::HubUrl;

const WIDTH: u16 = 66;
const PROGRESS_EVERY: Duration = Duration::from_millis(30);
/// Each is the start of two catalogue keys: the option, and `_more` about it.
const SERVERS: [&str; 4] = ["welcome.public", "welcome.hub", "welcome.host", "welcome.demo"];
const REACHES: [&str; 2] = ["welcome.this_machine", "welcome.my_network"];

#[derive(Debug, Clone)]
pub enum Server {
    Public,
    At(HubUrl),
    Here { for_the_network: bool },
}

pub enum Welcomed {
    SetUp,
    Demo,
    Quit,
}

enum Step {
    Server(usize),
    Reach(usize),
    /// The server is `None` while its address is one of the fields.
    Details(Option<Server>, Fields),
}

enum Report {
    Progress(f64),
    Done(Result<()>),
}

enum Wish {
    Leave(Welcomed),
    Register(String, Server),
}

struct Welcome {
    step: Step,
    suggested_hub: String,
    /// While registering: the reports from that thread, and how far it has come.
    working: Option<(Receiver<Report>, f64)>,
}

impl Screen {
    /// `job` gives the work of registering under a name, which runs on its own thread and reports its progress.
    pub fn welcome<J>(&mut self, suggested_hub: Option<String>, job: impl Fn(String, Server) -> J) -> Result<Welcomed>
    where
        J: FnOnce(&dyn Fn(f64)) -> Result<()> + Send + 'static,
    {
        let step = Step::Server(suggested_hub.is_some().into());
        let mut welcome = Welcome { step, suggested_hub: suggested_hub.unwrap_or_default(), working: None };
        loop {
            self.terminal.draw(|buffer| Canvas::paint(buffer, &self.theme, |canvas| welcome.draw(canvas)))?;
            let wait = if welcome.working.is_some() { PROGRESS_EVERY } else { Duration::MAX };
            let event = match self.inputs.recv_timeout(wait) {
                Ok(Input::Terminal(event)) => Some(event),
                _ => None,
            };
            let control =
                |key: &KeyEvent, letter| key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter);
            match event {
                Some(TerminalEvent::Closed) => return Ok(Welcomed::Quit),
                Some(TerminalEvent::Key(key)) if control(&key, 'c') => return Ok(Welcomed::Quit),
                Some(TerminalEvent::Key(key)) if control(&key, 'z') => self.terminal.suspend()?,
                Some(TerminalEvent::Suspend) => self.terminal.suspend()?,
                _ if welcome.working.is_some() => {}
                Some(TerminalEvent::Paste(text)) => welcome.paste(&text),
                Some(TerminalEvent::Key(key)) => match welcome.key(key) {
                    Some(Wish::Leave(how)) => return Ok(how),
                    Some(Wish::Register(name, server)) => {
                        let ((report, reports), job) = (mpsc::channel(), job(name, server));
                        std::thread::spawn(move || {
                            report.send(Report::Done(job(&|done| _ = report.send(Report::Progress(done)))))
                        });
                        welcome.working = Some((reports, 0.0));
                    }
                    None => {}
                },
                _ => {}
            }
            if welcome.has_registered() {
                return Ok(Welcomed::SetUp);
            }
        }
    }
}

impl Welcome {
    fn has_registered(&mut self) -> bool {
        while let Some((report, progress)) =
            self.working.as_mut().and_then(|(reports, at)| Some((reports.try_recv().ok()?, at)))
        {
            match (report, &mut self.step) {
                (Report::Progress(done), _) => *progress = done,
                (Report::Done(Err(error)), Step::Details(_, fields)) => {
                    (fields.error, self.working) = (Some(error.message), None)
                }
                (Report::Done(_), _) => return true,
            }
        }
        false
    }

    fn ask_details(&mut self, server: Option<Server>, hub: &str) {
        let mut fields = Fields::default();
        if server.is_none() {
            fields = fields.required(tr!("profile.hub"), hub, tr!("welcome.hub_hint"));
        }
        self.step = Step::Details(server, fields.required(tr!("welcome.name"), "", tr!("welcome.name_hint")));
    }

    fn paste(&mut self, text: &str) {
        match &mut self.step {
            Step::Details(_, fields) => fields.paste(text),
            _ => self.ask_details(None, text.trim()),
        }
    }

    fn key(&mut self, event: KeyEvent) -> Option<Wish> {
        match &mut self.step {
            Step::Server(chosen) => match choose(chosen, SERVERS.len(), event.into()) {
                Outcome::Editing | Outcome::Cancelled => {}
                Outcome::Submitted => match *chosen {
                    0 => self.ask_details(Some(Server::Public), ""),
                    1 => self.ask_details(None, &self.suggested_hub.clone()),
                    2 => self.step = Step::Reach(0),
                    _ => return Some(Wish::Leave(Welcomed::Demo)),
                },
            },
            Step::Reach(chosen) => match (choose(chosen, REACHES.len(), event.into()), *chosen == 1) {
                (Outcome::Editing, _) => {}
                (Outcome::Cancelled, _) => self.step = Step::Server(2),
                (Outcome::Submitted, for_the_network) => self.ask_details(Some(Server::Here { for_the_network }), ""),
            },
            Step::Details(server, fields) => match (fields.key(event), fields.values(), server.clone()) {
                (Outcome::Editing, ..) => {}
                (Outcome::Cancelled, _, Some(Server::Public)) => self.step = Step::Server(0),
                (Outcome::Cancelled, _, Some(Server::Here { for_the_network })) => {
                    self.step = Step::Reach(for_the_network.into())
                }
                (Outcome::Cancelled, ..) => self.step = Step::Server(1),
                (Outcome::Submitted, [name, _], Some(server)) => return Some(Wish::Register(name, server)),
                (Outcome::Submitted, [hub, name], None) => match HubUrl::parse(&hub) {
                    Ok(hub) => return Some(Wish::Register(name, Server::At(hub))),
                    Err(error) => fields.error = Some(error.message),
                },
            },
        }
        None
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = match &self.step {
            _ if self.working.is_some() => Vec::new(),
            Step::Server(_) => vec![hint("↑↓", "dialog.choose"), hint("Enter", "welcome.next")],
            Step::Reach(_) => {
                vec![hint("↑↓", "dialog.choose"), hint("Enter", "welcome.next"), hint("Esc", "hint.back")]
            }
            Step::Details(_, fields) => fields.hints(&tr!("welcome.register")),
        };
        hints.push(hint("Ctrl-C", "hint.quit"));
        hints
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (mut area, theme) = (canvas.area(), canvas.theme);
        if frame::is_too_small(area) {
            return frame::draw_too_small(canvas);
        }
        canvas.line(take_bottom(&mut area, 1), &theme.hints(&self.hints(), area.width));
        let mut area = centred(area, WIDTH.min(area.width - 2), 21);
        if area.height >= 20 {
            let waves = span("≈ ≈ ≈", theme.accent);
            let name = Line::from(vec![waves.clone(), span("   O C E A N   C H A T   ", theme.strong), waves]);
            canvas.centre(take_top(&mut area, 4), &[name, span(tr!("welcome.tagline"), theme.muted).into()]);
        }
        match &self.step {
            Step::Server(chosen) => draw_options(canvas, area, "welcome.where", &SERVERS, *chosen),
            Step::Reach(chosen) => draw_options(canvas, area, "welcome.who_may_join", &REACHES, *chosen),
            Step::Details(server, fields) => self.draw_details(canvas, area, server.as_ref(), fields),
        }
    }

    fn draw_details(&self, canvas: &mut Canvas, area: Rect, server: Option<&Server>, fields: &Fields) {
        let (theme, width) = (canvas.theme, area.width.saturating_sub(6));
        let [typed_hub] = fields.values();
        let (title, note) = match server {
            Some(Server::Public) => ("welcome.public", Some(tr!("welcome.public_note"))),
            Some(Server::Here { .. }) => ("welcome.host", Some(tr!("welcome.host_note"))),
            _ => ("welcome.hub", HubUrl::parse(&typed_hub).ok().and_then(|hub| hub.warning())),
        };
        let mut below = vec![Line::default()];
        match &self.working {
            Some((_, progress)) => {
                let done = (progress * f64::from(width)) as usize;
                below.extend(wrapped(
                    &format!("{} {:.0}%", tr!("welcome.registering"), progress * 100.0),
                    width,
                    theme.text,
                ));
                let rest = usize::from(width).saturating_sub(done);
                below.push(vec![span("━".repeat(done), theme.accent), span("─".repeat(rest), theme.border)].into());
            }
            None => below.extend(note.iter().flat_map(|note| wrapped(note, width, theme.warning))),
        }
        let height = fields.height(width, canvas);
        let mut inner = padded_panel(canvas, area, title, height + cells(below.len()));
        fields.draw(canvas, take_top(&mut inner, height));
        canvas.lines(inner, &below);
    }
}

/// Moves through a short list of options. A digit picks one outright.
fn choose(chosen: &mut usize, count: usize, key: Key) -> Outcome {
    match key.code {
        KeyCode::Enter => return Outcome::Submitted,
        KeyCode::Esc => return Outcome::Cancelled,
        KeyCode::Down | KeyCode::Tab if key.modifiers.is_empty() => *chosen = (*chosen + 1) % count,
        KeyCode::Up | KeyCode::Tab => *chosen = (*chosen + count - 1) % count,
        KeyCode::Char(digit) => {
            if let Some(number) =
                digit.to_digit(10).map(|number| number as usize).filter(|number| (1..=count).contains(number))
            {
                *chosen = number - 1;
                return Outcome::Submitted;
            }
        }
        _ => {}
    }
    Outcome::Editing
}

fn padded_panel(canvas: &mut Canvas, mut area: Rect, title: &str, height: u16) -> Rect {
    let padding = u16::from(height + 4 <= area.height);
    let inner =
        canvas.panel(take_top(&mut area, height + 2 + 2 * padding), span(tr!(title), canvas.theme.strong), true);
    inner.inner(ratatui::layout::Margin::new(2, padding))
}

fn draw_options(canvas: &mut Canvas, area: Rect, title: &str, options: &[&str], chosen: usize) {
    let (theme, width) = (canvas.theme, area.width.saturating_sub(11));
    let lay_out = |roomy: bool| {
        let mut lines: Vec<Line> = Vec::new();
        for (index, key) in options.iter().enumerate() {
            let (pointer, style) =
                (theme.pointer(index == chosen), if index == chosen { theme.peer } else { theme.text });
            lines.extend((roomy && index > 0).then(Line::default));
            lines.push(
                vec![pointer.clone(), span(format!(" {}  ", index + 1), theme.muted), span(tr!(key), style)].into(),
            );
            for mut line in wrapped(&tr!(&format!("{key}_more")), width, theme.muted).into_iter().filter(|_| roomy) {
                line.spans.splice(0..0, [pointer.clone(), "    ".into()]);
                lines.push(line);
            }
        }
        lines
    };
    let lines =
        Some(lay_out(true)).filter(|lines| cells(lines.len()) + 2 <= area.height).unwrap_or_else(|| lay_out(false));
    let inner = padded_panel(canvas, area, title, cells(lines.len()));
    canvas.lines(inner, &lines);
}
