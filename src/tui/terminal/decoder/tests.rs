use crossterm::event::{Event, MouseEvent};

use super::*;
use crate::tui::keymap::Key;

/// Sequences, each with what it means.
#[rustfmt::skip]
const KNOWN: &[(&[u8], &str)] = &[
    // xterm
    (b"\x1b[A", "↑"), (b"\x1bOH", "Home"), (b"\x1b[1;5D", "Ctrl-←"), (b"\x1b[3;3~", "Alt-Delete"), (b"\x1bOR", "F3"),
    (b"\x1b[15~", "F5"), (b"\x1b[34~", "F20"), (b"\x1b[Z", "Shift-Tab"), (b"\x1b[27;2;13~", "Shift-Enter"),
    (b"\x1bO5C", "Ctrl-→"), (b"\x1bO1;2P", "Shift-F1"), (b"\x1b[I", "FocusGained"), (b"\x1b[O", "FocusLost"),
    (b"\x1b[<0;3;200M", "Down(Left) 2,199"), (b"\x1b[<69;1;1M", "ScrollDown 0,0"), (b"\x1b[M \xa1\"", "Down(Left) 128,1"),
    // kitty
    (b"\x1b[27u", "Esc"), (b"\x1b[99;5u", "Ctrl-C"), (b"\x1b[103;133u", "Ctrl-G"), (b"\x1b[13;2u", "Shift-Enter"),
    (b"\x1b[9;2u", "Shift-Tab"), (b"\x1b[57414u", "Enter"), (b"\x1b[57417;129u", "←"), (b"\x1b[1;3:2A", "Alt-↑"),
    // rxvt
    (b"\x1b[3$", "Shift-Delete"), (b"\x1b[7^", "Ctrl-Home"), (b"\x1b[8@", "Ctrl-Shift-End"), (b"\x1b[23$", "Shift-F11"),
    (b"\x1b[d", "Shift-←"), (b"\x1bOc", "Ctrl-→"), (b"\x1b[11~", "F1"),
    // The Linux console
    (b"\x1b[[A", "F1"), (b"\x1b[[E", "F5"), (b"\x1b[4~", "End"),
];

#[rustfmt::skip]
const MEANINGLESS: &[&[u8]] = &[
    // Keys
    b"\x1bOx", b"\x1bOM", b"\x1bO ", b"\x1b[E", b"\x1b[G", b"\x1b[[Z", b"\x1b[99$", b"\x1b[200^", b"\x1b[224z", b"\x1b[57441;2u",
    b"\x1b[97;1:3u", b"\x1b[1;1:3A", b"\x1b[1114112u", b"\x1b[99999999999999999999~", b"\x1b[201~",
    // The mouse
    b"\x1b[<0;1;1m", b"\x1b[<0;0;0M", b"\x1b[<35;5;5M", b"\x1b[M#!!", b"\x1b[M \0\0", b"\x1b[32;10;10M",
    // Replies
    b"\x1b[?62;4c", b"\x1b[>1;95;0c", b"\x1b[=1c", b"\x1b[?1u", b"\x1b[?2026;2$y", b"\x1b[4;2$y", b"\x1b[?997;1n", b"\x1b[0n",
    b"\x1b[1;5R", b"\x1b[0;0R", b"\x1b[8;24;80t", b"\x1b[>4;2m", b"\x1b]11;rgb:1111/1818/2222\x07", b"\x1b]52;c;aGk=\x1b\\",
    b"\x1b]ltitle\x1b\\", b"\x1bP>|tmux 3.3a\x1b\\", b"\x1bP1$r0m\x1b\\", b"\x1b_Gi=1;OK\x1b\\",
];

fn describe(event: Event) -> String {
    match event {
        Event::Key(key) => Key::from(key).to_string(),
        Event::Mouse(MouseEvent { kind, column, row, .. }) => format!("{kind:?} {column},{row}"),
        other => format!("{other:?}"),
    }
}

/// What these reads come to. An empty one stands for a silence.
fn decoded(reads: &[&[u8]]) -> Vec<String> {
    let mut decoder = Decoder::default();
    let mut events = Vec::new();
    for read in reads {
        if !read.is_empty() {
            events.extend(decoder.feed(read));
        } else if decoder.timeout().is_some() {
            events.extend(decoder.time_out());
        }
    }
    events.into_iter().map(describe).collect()
}

#[test]
fn a_sequence_is_understood_or_dropped_whole_wherever_a_read_ends() {
    let known = KNOWN.iter().map(|(bytes, meaning)| (*bytes, Some(*meaning)));
    for (sequence, meaning) in known.chain(MEANINGLESS.iter().map(|bytes| (*bytes, None))) {
        let bytes = [b"a", sequence, "1好y\r".as_bytes()].concat();
        let expected: Vec<_> = ["a"].into_iter().chain(meaning).chain(["1", "好", "y", "Enter"]).collect();
        for at in 1..bytes.len() {
            assert_eq!(decoded(&[&bytes[..at], &bytes[at..]]), expected, "{} cut at {at}", bytes.escape_ascii());
        }
        assert_eq!(decoded(&bytes.chunks(1).collect::<Vec<_>>()), expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn an_escape_before_a_key_is_alt_and_anywhere_else_the_esc_key() {
    assert_eq!(decoded(&[b"\x1b\x1b[D\x1b\x1bOa\x1b\x1b[3~\x1b\x1b[99^x"]), ["Alt-←", "Ctrl-Alt-↑", "Alt-Delete", "x"]);
    assert_eq!(decoded(&[b"\x1b\x1b", b"[", b"D"]), ["Alt-←"]);
    assert_eq!(decoded(&["\x1bb\x1b\r\x1b\x7f\x1b好".as_bytes()]), ["Alt-B", "Alt-Enter", "Alt-Backspace", "Alt-好"]);
    assert_eq!(decoded(&[b"\x1b", b"b", b"\x1b", b"", b"[", b"\x1b\x1b", b""]), ["Esc", "b", "Esc", "[", "Esc", "Esc"]);
    assert_eq!(decoded(&[b"\x1b\x1b[O\x1b\x1b[99;5u"]), ["Esc", "FocusLost", "Esc", "Ctrl-C"]);
    assert_eq!(decoded(&[b"\x1b\x1b[200~a\x1b[201~"]), ["Esc", "Paste(\"a\")"]);
}

#[test]
fn a_key_that_only_looks_like_a_start_and_a_broken_sequence_eat_nothing() {
    for start in ["[", "O", "]", "P", "_", "^", "X"] {
        let alt = format!("Alt-{start}");
        assert_eq!(decoded(&[format!("\x1b{start}").as_bytes(), b"", b"1a"]), [alt.as_str(), "1", "a"]);
    }
    assert_eq!(decoded(&[b"\x1b]hi"]), ["Alt-]", "h", "i"]);
    for broken in [&b"\x1b[1;"[..], b"\x1b[<0;1", b"\x1bO1", b"\x1b]11;rgb", b"\x1bP>|x", b"\xe5\xa5", b"\xff"] {
        assert_eq!(decoded(&[broken, b"", b"a"]), ["a"], "{}", broken.escape_ascii());
        assert_eq!(decoded(&[broken, b"\x03\x1b[A"]), ["Ctrl-C", "↑"], "{}", broken.escape_ascii());
    }
}

#[test]
fn a_paste_is_one_event_however_slowly_it_comes() {
    let bytes = "\x1b[200~一\r\x1b[A\x03\x1b[201\x1b[201~x".as_bytes();
    let reads: Vec<&[u8]> = bytes[PASTE_START.len()..].chunks(1).flat_map(|byte| [byte, b""]).collect();
    let expected = [format!("{:?}", Event::Paste("一\r\x1b[A\x03\x1b[201".into())), "x".into()];
    assert_eq!(decoded(&[&[PASTE_START], reads.as_slice()].concat()), expected);
    assert_eq!(decoded(&[bytes]), expected);
}

#[test]
fn after_any_noise_and_a_silence_the_next_key_arrives() {
    const LIKELY: &[u8] = b"\x1b\x1b\x1b\x1b[[[O]P_M<?;:$^@~u\\13579AR\x07\xe5\xa5";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let length = random.usize(1..12);
        let mut byte = || if random.u8(..8) == 0 { random.u8(..) } else { LIKELY[random.usize(..LIKELY.len())] };
        let noise: Vec<u8> = (0..length).map(|_| byte()).collect();
        assert_eq!(decoded(&[&noise, b"", b"k"]).pop().as_deref(), Some("k"), "{}", noise.escape_ascii());
    }
}
