use proptest::prelude::*;
use ratatui::style::{Style, Stylize};

use super::*;
use crate::text;
use crate::text::samples::seeded;

const AREA: Rect = Rect::new(0, 0, 40, 2);
const BORDER: u16 = 12;

fn frame(painter: &mut Painter, line: &str, caret: Option<Position>) -> Vec<u8> {
    let view = |buffer: &mut Buffer| {
        buffer.set_stringn(0, 0, line, BORDER.into(), Style::new());
        buffer.set_string(BORDER, 0, "│", Style::new().cyan().on_dark_gray().bold());
        caret
    };
    painter.paint(AREA, view).unwrap().to_vec()
}

#[test]
fn only_changes_are_sent() {
    let mut painter = Painter::default();
    let first = frame(&mut painter, "老王", Some(Position::new(4, 0)));
    assert_eq!(frame(&mut painter, "老王", Some(Position::new(4, 0))), b"");
    let typed = frame(&mut painter, "老王a", Some(Position::new(5, 0)));
    assert_eq!(typed, [BEGIN_FRAME, b"\x1b[0ma", END_FRAME].concat());
    painter.forget();
    assert_eq!(frame(&mut painter, "老王", Some(Position::new(4, 0))), first);
}

#[test]
fn the_cursor_is_on_the_caret_or_hidden_and_styles_arrive() {
    let mut painter = Painter::default();
    let mut terminal = vt100::Parser::new(AREA.height, AREA.width, 0);
    for caret in [None, Some(Position::new(3, 1)), Some(Position::new(0, 0)), None] {
        terminal.process(&frame(&mut painter, "hi", caret));
        let (y, x) = terminal.screen().cursor_position();
        assert_eq!((!terminal.screen().hide_cursor()).then_some(Position::new(x, y)), caret);
    }
    let cell = terminal.screen().cell(0, BORDER).unwrap();
    assert_eq!((cell.fgcolor(), cell.bgcolor(), cell.bold()), (vt100::Color::Idx(6), vt100::Color::Idx(8), true));
}

#[test]
fn a_control_in_a_cell_never_reaches_the_terminal() {
    let mut painter = Painter::default();
    let view = |buffer: &mut Buffer| {
        buffer[(0, 0)].set_symbol("\x07");
        buffer[(1, 0)].set_symbol("a\u{202E}");
        None
    };
    let sent = String::from_utf8_lossy(painter.paint(AREA, view).unwrap());
    assert!(sent.contains('a') && !sent.contains(['\x07', '\u{202E}']));
}

#[test]
fn an_overlay_removes_the_wide_characters_that_it_cuts() {
    let mut buffer = Buffer::with_lines(["一二三四五"]);
    clear_for_overlay(&mut buffer, Rect::new(3, 0, 4, 9));
    assert_eq!(buffer, Buffer::with_lines(["一      五"]));
}

proptest! {
    #![proptest_config(seeded())]

    /// vt100 measures by code point, so it disagrees with us on each of these emoji.
    #[test]
    fn borders_stay_straight_and_nothing_stale_remains(
        lines in prop::collection::vec("(a|b| |老|王|❤️|👨‍👩‍👧|🇨🇳|👍🏽){0,9}", 1..6),
        last in "[ab 老王]{0,6}",
    ) {
        let mut painter = Painter::default();
        let mut terminal = vt100::Parser::new(AREA.height, AREA.width, 0);
        for line in lines.iter().chain([&last]) {
            terminal.process(&frame(&mut painter, line, None));
            prop_assert_eq!(terminal.screen().cell(0, BORDER).unwrap().contents(), "│");
        }
        let shown = terminal.screen().contents();
        prop_assert_eq!(shown.trim_end(), text::pad(&last, BORDER.into()) + "│");
    }
}

#[test]
fn a_part_that_is_painted_alone_sends_only_its_change_and_stands_in_the_next_frame() {
    let mut painter = Painter::default();
    let area = Rect::new(0, 0, BORDER, 1);
    assert!(!painter.can_paint_part(area));
    frame(&mut painter, "ab", Some(Position::new(2, 0)));
    assert!(painter.can_paint_part(area));
    let caret = Some(Position::new(4, 0));
    let view = |buffer: &mut Buffer| {
        buffer.set_string(0, 0, "ab好", Style::new());
        caret.into()
    };
    let sent = String::from_utf8(painter.paint_part(area, view).unwrap().to_vec()).unwrap();
    assert!(sent.contains('好') && !sent.contains("ab") && !sent.contains('│'), "{sent:?}");
    assert_eq!(frame(&mut painter, "ab好", caret), b"");
}
