use crossterm::event::KeyCode::{self, Backspace, Char, Delete, Down, End, Home, Left, Right, Up};
use crossterm::event::KeyModifiers;
use proptest::prelude::*;

use super::*;
use crate::text::samples::{awkward_text, seeded};

fn ctrl(character: char) -> KeyEvent {
    KeyEvent::new(Char(character), KeyModifiers::CONTROL)
}

fn alt(code: KeyCode) -> KeyEvent {
    KeyEvent::new(code, KeyModifiers::ALT)
}

fn shift(code: KeyCode) -> KeyEvent {
    KeyEvent::new(code, KeyModifiers::SHIFT)
}

/// The text after the key.
fn press(field: &mut TextField, key: impl Into<KeyEvent>) -> String {
    field.handle_key(key.into());
    field.text()
}

/// The rows without their blanks, and the caret.
fn picture(field: &TextField, width: u16, height: u16) -> (Vec<String>, (u16, u16)) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let caret = field.draw(buffer.area, &mut buffer, Style::new());
    let rows = (0..height).map(|y| (0..width).map(|x| buffer[(x, y)].symbol().trim()).collect());
    (rows.collect(), caret.into())
}

#[test]
fn a_long_draft_wraps_and_scrolls_to_the_caret() {
    let mut field = TextField::single_line().with_text("一二三四五六七八九十");
    assert_eq!(field.height(9), 3);
    assert_eq!(picture(&field, 9, 2), (vec!["五六七八".into(), "九十".into()], (4, 1)));
    press(&mut field, Home);
    assert_eq!(picture(&field, 9, 2), (vec!["一二三四".into(), "五六七八".into()], (0, 0)));
}

#[test]
fn up_and_down_move_one_visible_row_and_keep_their_column() {
    let mut field = TextField::multi_line().with_text("一二三四五六七八\na\nbcdef");
    picture(&field, 9, 5);
    assert_eq!(field.handle_key(Down.into()), Edit::Ignored);
    for caret in [(1, 2), (4, 1), (4, 0)] {
        assert_eq!(field.handle_key(Up.into()), Edit::Moved);
        assert_eq!(picture(&field, 9, 5).1, caret);
    }
    assert_eq!(field.handle_key(Up.into()), Edit::Ignored);
}

#[test]
fn an_emoji_is_one_step() {
    let mut field = TextField::multi_line().with_text("a👨‍👩‍👧🇨🇳e\u{301}");
    assert_eq!(press(&mut field, Backspace), "a👨‍👩‍👧🇨🇳");
    press(&mut field, Left);
    press(&mut field, Left);
    assert_eq!(press(&mut field, Delete), "a🇨🇳");
}

#[test]
fn word_keys_take_small_steps_in_chinese() {
    let mut field = TextField::multi_line().with_text("后天下午有空，see you ");
    for left in ["后天下午有空，see ", "后天下午有空，", "后天下午有空", "后天下午"] {
        assert_eq!(press(&mut field, ctrl('w')), left);
    }
    press(&mut field, ctrl('a'));
    assert_eq!(press(&mut field, alt(Char('d'))), "下午");
}

#[test]
fn a_paste_over_a_selection_is_one_undo_step() {
    let mut field = TextField::multi_line().with_text("hello");
    press(&mut field, shift(Left));
    press(&mut field, shift(Left));
    field.insert("p\r\nme\r\tnow\x1b[0m");
    assert_eq!(field.text(), "help\nme\n\tnow␛[0m");
    assert_eq!(press(&mut field, ctrl('7')), "hello");
    assert_eq!(press(&mut field, ctrl('y')), "help\nme\n\tnow␛[0m");
    assert_eq!(TextField::single_line().with_text("a\r\nb\tc").text(), "a b c");
}

#[test]
fn typing_is_undone_by_the_word_and_never_into_another_draft() {
    let mut field = TextField::multi_line();
    field.insert("for someone else");
    field.set_text("");
    for character in "see you".chars() {
        press(&mut field, Char(character));
    }
    for left in ["see ", "", ""] {
        assert_eq!(press(&mut field, alt(Char('u'))), left);
    }
    assert!(field.is_empty());
}

#[test]
fn the_screens_keys_are_left_alone_and_alt_gr_types() {
    let mut field = TextField::multi_line().with_text("a\nb");
    let named = [KeyCode::Enter, KeyCode::Tab, KeyCode::Esc, KeyCode::F(1), KeyCode::PageUp].map(KeyEvent::from);
    for key in "jkfclnptrogz".chars().map(ctrl).chain(named).chain([alt(Up), alt(Down)]) {
        assert_eq!(field.handle_key(key), Edit::Ignored, "{key:?}");
    }
    assert_eq!(press(&mut field, KeyEvent::new(Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT)), "a\nb@");
}

#[test]
fn editing_works_beyond_sixteen_bit_rows_and_columns() {
    for filler in ["字", "\n"] {
        let start = filler.repeat(70_000);
        let mut field = TextField::multi_line().with_text(&format!("{start}abc"));
        press(&mut field, Left);
        assert_eq!(press(&mut field, Backspace).strip_prefix(&start), Some("ac"));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_editing_at_any_size_keeps_the_caret_inside_and_can_be_undone(
        text in awkward_text(),
        pasted in awkward_text(),
        keys in prop::collection::vec(prop::sample::select(vec![
            Left.into(), Right.into(), Up.into(), Down.into(), Home.into(), End.into(), Backspace.into(), Delete.into(),
            shift(Left), shift(Up), shift(Down), ctrl('w'), ctrl('u'), ctrl('v'), ctrl('_'), ctrl('y'), alt(Char('d')),
            Char('好').into(), Char('\u{301}').into(), Char(' ').into(),
        ]), 0..25),
        (width, height) in (0..12_u16, 0..4_u16),
    ) {
        let mut field = TextField::multi_line().with_text(&text);
        let original = field.text();
        for key in keys {
            if key == ctrl('v') {
                field.insert(&pasted);
            }
            let before = field.text();
            let edit = field.handle_key(key);
            prop_assert!(edit == Edit::Changed || field.text() == before);
            let (rows, (x, y)) = picture(&field, width, height);
            prop_assert!(x < width.max(1) && y < height.max(1));
            prop_assert!(!rows.concat().contains(char::is_control));
        }
        while field.handle_key(ctrl('_')) == Edit::Changed {}
        prop_assert_eq!(field.text(), original);
    }
}
