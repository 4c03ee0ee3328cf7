//! A payment code for a phone to scan, beside what it pays for.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::api::event::LogEntry;
use crate::i18n::Key;
use crate::market::rules::{DealRecord, qr_rows};
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, centred, take_bottom, take_left, wrapped};
use crate::tui::dialog::{Callback, Dialog, Flow, Hint, Tone, hint};
use crate::tui::theme::{QR_INK, Theme};

const GAP: u16 = 2;
const NARROWEST_WORDS: u16 = 22;
const WIDEST_WORDS: u16 = 40;
const WIDTH_WITHOUT_CODE: u16 = 58;
const LONGEST_CODE_SHOWN: usize = 100;
/// What a dialog takes around its content: columns, and rows with the top bar and the hint line.
const FRAME: (u16, u16) = (6, 4);

pub struct PaymentDialog {
    title: String,
    deal: DealRecord,
    /// The deal has moved since, perhaps to its cancellation.
    is_overtaken: bool,
    code: String,
    rows: Option<Vec<String>>,
    /// Enter and `x`. Each only leads to a question.
    callbacks: Vec<Callback>,
}

impl PaymentDialog {
    pub fn new(title: String, deal: &DealRecord, paid: Callback, cancel: Option<Callback>) -> Self {
        let code = deal.payment_code().unwrap_or_default().to_owned();
        let callbacks = [paid].into_iter().chain(cancel);
        Self {
            title,
            deal: deal.clone(),
            is_overtaken: false,
            rows: qr_rows(&code),
            code,
            callbacks: callbacks.collect(),
        }
    }

    fn button(&self) -> Key {
        if self.is_overtaken { key!("dialog.look_again") } else { key!("scan.paid") }
    }

    fn size(&self) -> Option<(u16, u16)> {
        self.rows.as_ref().map(|rows| (cells(rows.first().map_or(0, |row| row.chars().count())), cells(rows.len())))
    }

    fn words(&self, width: u16, code: &str, theme: &Theme) -> Vec<Line<'static>> {
        let parts = [
            wrapped(&self.deal.title, width, theme.strong),
            wrapped(&tr!("scan.check_payee"), width, theme.text),
            wrapped(code, width, theme.muted),
        ];
        parts.join(&Line::default())
    }

    fn draw_beside_button(&self, canvas: &mut Canvas, mut area: Rect, words: &[Line]) {
        let button = take_bottom(&mut area, 1);
        canvas.lines(area, words);
        canvas.line(button, &canvas.button(&tr!(self.button()), true).into());
        canvas.dialog_part(button, 0);
    }

    /// Part of a QR code is of no use, so it gives way to its text.
    fn draw_without_code(&self, canvas: &mut Canvas) {
        let width = canvas.dialog_width(WIDTH_WITHOUT_CODE);
        let why = match self.size() {
            Some((columns, rows)) => {
                tr!("scan.no_room", columns = columns + GAP + NARROWEST_WORDS + FRAME.0, rows = rows + FRAME.1)
            }
            None => tr!("scan.too_long"),
        };
        let parts = [Tone::Warning.lines(&why, width, canvas.theme), self.words(width, &self.code, canvas.theme)];
        let words = parts.join(&Line::default());
        let area = canvas.overlay(&self.title, width, cells(words.len() + 2));
        self.draw_beside_button(canvas, area, &words);
    }
}

impl Dialog for PaymentDialog {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow {
        match key.code {
            KeyCode::Esc => Flow::Close,
            KeyCode::Enter => self.click(0, app),
            KeyCode::Char('x') => self.click(1, app),
            _ => Flow::Stay,
        }
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        if part >= self.callbacks.len() {
            return Flow::Stay;
        }
        self.callbacks.remove(part)(app);
        Flow::Close
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        if self.is_overtaken {
            let width = canvas.dialog_width(WIDTH_WITHOUT_CODE);
            let words = Tone::Warning.lines(&tr!("scan.overtaken"), width, canvas.theme);
            let area = canvas.overlay(&self.title, width, cells(words.len() + 2));
            return self.draw_beside_button(canvas, area, &words);
        }
        let screen = canvas.area();
        let spare = |(columns, rows): (u16, u16)| {
            let beside = screen.width.checked_sub(columns + GAP + FRAME.0).filter(|it| *it >= NARROWEST_WORDS)?;
            Some((columns, rows, beside, screen.height.checked_sub(rows + FRAME.1)?))
        };
        let Some((columns, rows, beside, below)) = self.size().and_then(spare) else {
            return self.draw_without_code(canvas);
        };
        // With room to spare the quiet zone grows to what the standard asks for.
        let margin = u16::from(below >= 2 && beside >= NARROWEST_WORDS + 4);
        let paper = (columns + 4 * margin, rows + 2 * margin);
        let beside = (beside - 4 * margin).min(WIDEST_WORDS);
        let words = self.words(beside, &text::cut(&self.code, LONGEST_CODE_SHOWN), canvas.theme);
        let mut area = canvas.overlay(&self.title, paper.0 + GAP + beside, paper.1.max(cells(words.len() + 2)));
        let sheet = Rect { height: paper.1, ..take_left(&mut area, paper.0) };
        canvas.buffer.set_style(sheet, QR_INK);
        let code: Vec<Line> = self.rows.iter().flatten().map(|row| Span::styled(row.as_str(), QR_INK).into()).collect();
        canvas.lines(centred(sheet, columns, rows), &code);
        take_left(&mut area, GAP);
        self.draw_beside_button(canvas, area, &words);
    }

    fn on_event(&mut self, entry: &LogEntry) {
        self.is_overtaken |= super::has_moved(&self.deal, entry);
    }

    fn hints(&self) -> Vec<Hint> {
        let cancel = (self.callbacks.len() > 1 && !self.is_overtaken).then(|| hint("x", key!("scan.cancel")));
        [hint("Enter", self.button())].into_iter().chain(cancel).chain([hint("Esc", key!("dialog.close"))]).collect()
    }
}
