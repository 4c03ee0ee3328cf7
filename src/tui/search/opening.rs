//! Where a search leads: to a message in its place, to a passage among its neighbours, or to a question.

use chrono::NaiveDate;
use ratatui::text::Line;

use super::view::marked;
use crate::i18n::Language;
use crate::messaging::Party;
use crate::search::rules::{Hit, Passage, Place as Found, Surroundings};
use crate::tui::app::App;
use crate::tui::canvas::{fitted, span};
use crate::tui::dialog::Choice;
use crate::tui::flows::sending;
use crate::tui::keymap::Place;
use crate::tui::prose;
use crate::tui::theme::Theme;
use crate::tui::view::View;
use crate::{messaging, search, text};

const PREVIEW_WIDTH: u16 = 74;
/// The rows of a preview that hold no text: bars, borders and buttons.
const AROUND_A_PREVIEW: u16 = 6;
const NEIGHBOURS_SHOWN: usize = 20;
const WIDEST_QUOTE: usize = 60;

pub fn is_previewed(hit: &Hit) -> bool {
    matches!(hit.place, Found::Passage { .. })
}

impl App {
    /// Goes to a message and selects it, or previews a note or an archived line.
    pub fn open_hit(&mut self, hit: &Hit) {
        match hit.place.clone() {
            Found::Message { position, thread, .. } => {
                let found = found_in(hit);
                self.read(
                    move |cx| cx.party_of(&cx.read(|db| messaging::stored(db, position))?.conversation),
                    move |app, party| {
                        app.open_chat(party);
                        // A thread's own tab has all of its messages, also when it is folded in All.
                        app.show_tab(thread);
                        app.focus_on(Place::Messages);
                        if let Some(open) = &mut app.chats.open {
                            open.show_found(position, found);
                        }
                    },
                );
            }
            Found::Passage { id } => {
                let title = hit.source.clone();
                let words = hit.marks.iter().filter_map(|mark| hit.excerpt.get(mark.clone())).map(Into::into).collect();
                self.read(
                    move |cx| search::passage_with_neighbours(cx, id, NEIGHBOURS_SHOWN),
                    move |app, surroundings| match surroundings {
                        Some(Surroundings { passages, focus, .. }) => {
                            let passages = passages.into_iter().map(|(_, passage)| passage).collect();
                            preview(app, title, Preview { passages, found: focus, words })
                        }
                        None => app.notify(tr!("search.gone"), false),
                    },
                );
            }
        }
    }
}

/// The first match of the excerpt, and its line in the whole text.
fn found_in(hit: &Hit) -> Option<prose::Found> {
    let mark = hit.marks.first()?;
    let words = hit.excerpt.get(mark.clone())?.to_owned();
    // An excerpt has spaces for line breaks, so the two are compared without either.
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let text = text::inert(&hit.text);
    let before = squeezed(hit.excerpt.get(..mark.start)?.trim_start_matches('…'));
    let whole = squeezed(&text);
    let excerpt_start = whole.find(&squeezed(hit.excerpt.trim_matches('…')));
    let start = excerpt_start.map(|start| start + before.len()).or_else(|| whole.find(&squeezed(&words)))?;
    let mut end = 0;
    let line = text.split('\n').position(|line| {
        end += squeezed(line).len();
        end > start
    })?;
    Some(prose::Found { line, words })
}

struct Preview {
    passages: Vec<Passage>,
    /// Which of them is the hit.
    found: usize,
    /// What matched in it.
    words: Vec<String>,
}

impl Preview {
    /// The rows, and the one to bring into view.
    fn lines(&self, width: u16, today: NaiveDate, theme: &Theme) -> (Vec<Line<'static>>, usize) {
        let mut lines = Vec::new();
        let mut focus = 0;
        let room = width.saturating_sub(2).max(1);
        for (index, passage) in self.passages.iter().enumerate() {
            let is_found = index == self.found;
            let mut rows = Vec::new();
            if !passage.speaker.is_empty() {
                let at = passage.at.map(|at| super::view::time_label(at, today)).unwrap_or_default();
                rows.push(fitted(vec![span(&passage.speaker, theme.peer), "  ".into(), span(at, theme.muted)], room));
            }
            let words = self.words.iter().filter(|word| is_found && !word.is_empty());
            let places = words.flat_map(|word| passage.text.match_indices(word.as_str()));
            let marks: Vec<_> = places.map(|(at, word)| at..at + word.len()).collect();
            let (mut body, first_marked) = marked(&passage.text, &marks, room, theme);
            if starts_with_its_heading(passage) {
                let spans = body.iter_mut().take(1).flat_map(|line| &mut line.spans);
                for span in spans.filter(|span| span.style == theme.text) {
                    span.style = theme.thread.patch(theme.strong);
                }
            }
            if index > 0 {
                lines.push(Line::default());
            }
            if is_found {
                focus = lines.len() + rows.len() + first_marked;
            }
            lines.extend(rows.into_iter().chain(body).map(|mut line| {
                line.spans.splice(0..0, [theme.pointer(is_found), " ".into()]);
                line
            }));
        }
        (lines, focus)
    }
}

fn starts_with_its_heading(passage: &Passage) -> bool {
    let first = passage.text.lines().next().unwrap_or_default();
    passage.speaker.is_empty() && passage.title.ends_with(&format!("› {first}"))
}

fn preview(app: &mut App, title: String, preview: Preview) {
    let words = preview.passages.get(preview.found).map(|passage| passage.text.clone()).unwrap_or_default();
    let today = app.now.local.date_naive();
    let (_, focus) = preview.lines(PREVIEW_WIDTH.min(app.size.width.saturating_sub(6)), today, &app.theme);
    let top = focus.saturating_sub((app.size.height.saturating_sub(AROUND_A_PREVIEW) / 2).into());
    let dialog = Choice::new(title, move |width, theme| preview.lines(width, today, theme).0);
    let dialog = dialog.wide(PREVIEW_WIDTH).starting_at(top).or(tr!("dialog.close_button"));
    app.open(dialog.button(tr!("dialog.copy"), Some('c'), move |app| sending::copy(app, &words)));
}

/// Writes a question about `words` after whatever the draft holds, and leaves the sending to the user.
/// Words from a message are asked about in that message's language.
pub fn draft_question(app: &mut App, party: &Party, words: &str, are_theirs: bool) {
    let quoted = text::cut(words, WIDEST_QUOTE).into_owned();
    let language = if words.chars().any(text::is_han) { Language::Zh } else { Language::En };
    let language = if are_theirs { language } else { Language::current() };
    let question = phrase!("search.question", words = quoted).in_language(language);
    let thread =
        app.current_thread().filter(|thread| party.conversations().contains(&thread.conversation)).map(|it| it.key);
    let is_here = app.view == View::Chats && app.party().is_some_and(|open| open.chat_key() == party.chat_key());
    app.open_chat(party);
    if is_here {
        app.set_compose_target(thread);
    }
    // A conversation that has only now opened reads its saved draft first.
    app.read(
        |_| Ok(()),
        move |app, ()| {
            app.edit_draft(|field| {
                let draft = field.text();
                let gap = if draft.is_empty() || draft.ends_with('\n') { "" } else { "\n" };
                field.replace_all(&format!("{draft}{gap}{question}"));
            });
        },
    );
}
