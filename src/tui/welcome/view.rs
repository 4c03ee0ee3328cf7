//! Drawing the first run. It only reads.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Purpose, REACHES, SERVERS, Server, Step, TAKEOVERS, Welcome};
use crate::i18n::Key;
use crate::tui::canvas::{Canvas, cells, centred, span, take_bottom, take_top, wrapped};
use crate::tui::dialog::{Fields, Hint, hint};
use crate::tui::frame;

const WIDTH: u16 = 66;

impl Welcome {
    fn hints(&self) -> Vec<Hint> {
        let mut hints = match &self.step {
            _ if self.working.is_some() => Vec::new(),
            Step::TakeOver(_) | Step::Server(_) => {
                vec![hint("↑↓", key!("dialog.choose")), hint("Enter", key!("welcome.next"))]
            }
            Step::Reach(_) => {
                vec![
                    hint("↑↓", key!("dialog.choose")),
                    hint("Enter", key!("welcome.next")),
                    hint("Esc", key!("hint.back")),
                ]
            }
            Step::Details(_, fields) => fields.hints(&tr!("welcome.register")),
        };
        hints.push(hint("Ctrl-C", key!("hint.quit")));
        hints
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        let theme = canvas.theme;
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
            Step::TakeOver(chosen) => {
                let found = self.node_client.iter().map(|node| tr!("takeover.found", what = node.summary()));
                let found: Vec<_> = found.flat_map(|words| wrapped(&words, area.width, theme.text)).collect();
                canvas.centre(take_top(&mut area, cells(found.len()) + 1), &found);
                draw_options(canvas, area, key!("takeover.title"), &TAKEOVERS, *chosen);
            }
            Step::Server(chosen) => {
                canvas.centre(take_bottom(&mut area, 1), &[span(tr!("invite.welcome_hint"), theme.accent).into()]);
                draw_options(canvas, area, key!("welcome.where"), &SERVERS, *chosen);
            }
            Step::Reach(chosen) => draw_options(canvas, area, key!("welcome.who_may_join"), &REACHES, *chosen),
            Step::Details(server, fields) => self.draw_details(canvas, area, server.as_ref(), fields),
        }
    }

    fn draw_details(&self, canvas: &mut Canvas, area: Rect, server: Option<&Server>, fields: &Fields) {
        let theme = canvas.theme;
        let width = area.width.saturating_sub(6);
        let (title, note) = match (&self.purpose, server) {
            (Purpose::Join(inviter), _) => {
                let note = tr!("invite.welcome_note", name = inviter.name, hub = inviter.hub);
                (key!("invite.join_title"), Some(note))
            }
            (Purpose::TakeOver, _) => (key!("takeover.yes"), self.node_client.as_ref().map(|node| node.caution())),
            (_, Some(Server::Public)) => (key!("welcome.public"), Some(tr!("welcome.public_note"))),
            (_, Some(Server::Here { .. })) => (key!("welcome.host"), Some(tr!("welcome.host_note"))),
            _ => (key!("welcome.hub"), None),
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

fn padded_panel(canvas: &mut Canvas, mut area: Rect, title: Key, height: u16) -> Rect {
    let padding = u16::from(height + 4 <= area.height);
    let inner =
        canvas.panel(take_top(&mut area, height + 2 + 2 * padding), span(tr!(title), canvas.theme.strong), true);
    inner.inner(ratatui::layout::Margin::new(2, padding))
}

fn draw_options(canvas: &mut Canvas, area: Rect, title: Key, options: &[(Key, Key)], chosen: usize) {
    let theme = canvas.theme;
    let width = area.width.saturating_sub(11);
    let lay_out = |roomy: bool| {
        let mut lines: Vec<Line> = Vec::new();
        for (index, &(key, explanation)) in options.iter().enumerate() {
            let pointer = theme.pointer(index == chosen);
            let style = if index == chosen { theme.peer } else { theme.text };
            if roomy && index > 0 {
                lines.push(Line::default());
            }
            lines.push(
                vec![pointer.clone(), span(format!(" {}  ", index + 1), theme.muted), span(tr!(key), style)].into(),
            );
            if roomy {
                for mut line in wrapped(&tr!(explanation), width, theme.muted) {
                    line.spans.splice(0..0, [pointer.clone(), "    ".into()]);
                    lines.push(line);
                }
            }
        }
        lines
    };
    let lines =
        Some(lay_out(true)).filter(|lines| cells(lines.len()) + 2 <= area.height).unwrap_or_else(|| lay_out(false));
    let inner = padded_panel(canvas, area, title, cells(lines.len()));
    canvas.lines(inner, &lines);
}
