//! Pictures, in terminals that each answer the query in their own way. The bytes are read back as each protocol has them.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{GrayImage, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, imageops};

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const CODE: &str = "wxp://f2f0AbCdEfGhIjKlMnOpQrStUvWxYz0123456789";
const QUERY_END: &str = "\x1b[c";
/// Cells of 10×20 pixels.
const CELL: &str = "\x1b[6;20;10t";
const FRAME_END: &str = "\x1b[?2026l";

fn png(picture: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A phone's screenshot with a QR code in it.
fn payment_code() -> Vec<u8> {
    let code = qrcode::QrCode::new(CODE).unwrap();
    let module = |at: u32, start: u32| Some(at.checked_sub(start)? as usize / 13).filter(|it| *it < code.width());
    let is_dark = |x, y| module(x, 85).zip(module(y, 120)).is_some_and(|at| code[at] == qrcode::Color::Dark);
    png(GrayImage::from_fn(600, 660, |x, y| Luma([if is_dark(x, y) { 0 } else { 255 }])))
}

fn scan(picture: &GrayImage) -> Vec<String> {
    let grey = |x, y| picture.get_pixel(x as u32, y as u32)[0];
    let mut prepared = rqrr::PreparedImage::prepare_from_greyscale(picture.width() as _, picture.height() as _, grey);
    prepared.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect()
}

/// Alice, and 老王, who has sent her this file.
fn sent(hub: &Hub, name: &str, bytes: &[u8]) -> (User, User) {
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    std::fs::write(wang.home().join(name), bytes).unwrap();
    wang.ok(&["send", "Alice", "--file", name]);
    (alice, wang)
}

impl Term {
    /// All that the program has written from `start` on, once that holds `part` in a whole frame.
    #[track_caller]
    fn written_since(&self, start: usize, part: &str) -> String {
        let since = || self.raw_output().split_off(start);
        let has_come = |_: &str| since().split_once(part).is_some_and(|(_, rest)| rest.contains(FRAME_END));
        self.wait_until(&format!("{part:?} is written"), has_come);
        since()
    }

    #[track_caller]
    fn answer(&mut self, answer: &str) {
        self.written_since(0, QUERY_END);
        self.type_text(answer);
    }

    /// What an action makes the program write, up to a frame with `part` in it.
    #[track_caller]
    fn written_after(&mut self, part: &str, act: impl FnOnce(&mut Self)) -> String {
        let start = self.raw_output().len();
        act(self);
        self.written_since(start, part)
    }

    /// The upper and lower colour of each cell, as two pixels. What is in the terminal's own colours is grey.
    fn half_blocks(&self) -> RgbImage {
        let mut terminal = vt100::Parser::new(24, 80, 0);
        terminal.process(self.raw_output().as_bytes());
        RgbImage::from_fn(80, 48, |x, y| {
            let cell = terminal.screen().cell(y as u16 / 2, x as u16).unwrap();
            let is_ink = ["█", ["▀", "▄"][y as usize % 2]].contains(&cell.contents().as_str());
            Rgb(match if is_ink { cell.fgcolor() } else { cell.bgcolor() } {
                vt100::Color::Rgb(red, green, blue) => [red, green, blue],
                vt100::Color::Idx(16) => [0; 3],
                vt100::Color::Idx(231) => [255; 3],
                _ => [128; 3],
            })
        })
    }
}

/// The body of each sequence between `start` and `end`.
fn sequences<'a>(output: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    output.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn decoded(base64: &str) -> GrayImage {
    let picture = image::load_from_memory(&STANDARD.decode(base64).unwrap()).unwrap().into_luma_alpha8();
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| Luma([picture[(x, y)][0] | !picture[(x, y)][1]]))
}

fn kitty_picture(output: &str) -> GrayImage {
    let chunks: Vec<_> = sequences(output, "\x1b_G", "\x1b\\").iter().filter_map(|it| it.split_once(';')).collect();
    let chunks: Vec<_> = chunks.into_iter().filter(|(keys, _)| !keys.contains("a=q")).collect();
    assert!(chunks[0].0.starts_with("a=t,f=100,i="), "{}", chunks[0].0);
    for (index, (keys, data)) in chunks.iter().enumerate() {
        assert!(data.len() <= 4096 && keys.contains("q=2"));
        assert!(keys.ends_with(if index + 1 == chunks.len() { "m=0" } else { "m=1" }), "{keys}");
    }
    decoded(&chunks.iter().map(|(_, data)| *data).collect::<String>())
}

fn sixel_picture(output: &str) -> GrayImage {
    let mut rest = *sequences(output, "\x1bP9;1q\"1;1;", "\x1b\\").last().unwrap();
    let numbers = |rest: &mut &str| -> Vec<u32> {
        let (digits, after) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != ';').unwrap());
        *rest = after;
        digits.split(';').map(|number| number.parse().unwrap()).collect()
    };
    let size = numbers(&mut rest);
    let mut picture = GrayImage::from_pixel(size[0], size[1], Luma([255]));
    let mut greys = [0; 256];
    let (mut x, mut top, mut colour, mut count) = (0, 0, 0, 1);
    while let Some((first, after)) = rest.split_at_checked(1) {
        rest = after;
        match first.as_bytes()[0] {
            b'#' => match numbers(&mut rest)[..] {
                [index, 2, _, green, _] => greys[index as usize] = (green * 255 / 100) as u8,
                [index] => colour = index as usize,
                ref other => panic!("{other:?} is no colour"),
            },
            b'!' => count = numbers(&mut rest)[0],
            b'$' => x = 0,
            b'-' => (x, top) = (0, top + 6),
            sixel @ b'?'..=b'~' => {
                for (column, bit) in (x..x + count).flat_map(|column| (0..6).map(move |bit| (column, bit))) {
                    if (sixel - b'?') >> bit & 1 == 1 {
                        picture.put_pixel(column, top + bit, Luma([greys[colour]]));
                    }
                }
                x += std::mem::replace(&mut count, 1);
            }
            other => panic!("{other} is no sixel"),
        }
    }
    picture
}

#[test]
fn kitty_is_asked_without_losing_a_key_and_keeps_no_picture_that_should_not_show() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["send", "Alice", "no picture yet"]);
    let mut term = alice.screen();
    term.wait_for("no picture yet");
    assert!(!term.raw_output().contains(QUERY_END));
    std::fs::write(wang.home().join("pay.png"), payment_code()).unwrap();
    wang.ok(&["send", "Alice", "--file", "pay.png"]);
    term.answer(&format!("a\x1b_Gi=31;OK\x1b\\b\x1bP>|kitty(0.36.0)\x1b\\{CELL}c\x1b[?62;cd"));
    let output = term.written_since(0, "a=p,");
    term.wait_for("│ abcd ");
    assert_eq!(kitty_picture(&output).dimensions(), (150, 160));
    assert!(output.contains("a=p,i=1,y=0,h=160,c=15,r=8,C=1,q=2"));

    let covered = term.written_after("Jump or command", |term| term.press(Key::Ctrl('k')));
    assert!(covered.contains("a=d,d=I,i=1,"));
    let uncovered = term.written_after("a=p,", |term| term.press(Key::Esc));
    assert_eq!(kitty_picture(&uncovered).dimensions(), (150, 160));

    // Twelve lines push its upper rows out of the pane. The pixels are not sent again.
    let lines = ["line"; 12].join("\n");
    let scrolled = term.written_after("y=60,h=100,c=15,r=5,", |_| drop(wang.ok(&["send", "Alice", &lines])));
    assert!(scrolled.contains("a=d,d=i,i=1,") && !scrolled.contains("a=t,"));

    let start = term.raw_output().len();
    term.quit();
    let last = term.raw_output().split_off(start);
    assert!(last.split_once("\x1b[?1049l").unwrap().0.contains("a=d,d=I,i=1,"));
}

#[test]
fn a_payment_code_scans_when_it_is_viewed_in_each_kind_of_terminal() {
    let hub = Hub::start();
    let (alice, _wang) = sent(&hub, "pay.png", &payment_code());
    let viewed = |answer: &str, mark: &str| {
        let mut term = alice.screen();
        term.answer(answer);
        term.written_since(0, mark);
        let row = term.screen().lines().position(|row| row.contains("▣ pay.png")).unwrap();
        let output = term.written_after(mark, |term| term.type_text(&format!("\x1b[<0;42;{}M", row + 3)));
        (term, output)
    };

    let (_, output) = viewed(&format!("\x1b_Gi=31;OK\x1b\\{CELL}\x1b[?62;c"), "a=p,");
    assert_eq!(scan(&kitty_picture(&output)), [CODE]);

    // WezTerm also answers for kitty and sixel.
    let (_, output) = viewed(&format!("\x1b_Gi=31;OK\x1b\\\x1bP>|WezTerm 2024\x1b\\{CELL}\x1b[?65;4c"), "1337;File=");
    let mut whole = GrayImage::new(400, 440);
    for (row, strip) in (0..).zip(sequences(&output, "\x1b]1337;File=", "\x07")) {
        let (keys, data) = strip.split_once(':').unwrap();
        let size = STANDARD.decode(data).unwrap().len();
        assert_eq!(keys, format!("inline=1;size={size};width=40;height=1;preserveAspectRatio=0"));
        imageops::replace(&mut whole, &decoded(data), 0, 20 * row);
    }
    assert_eq!(scan(&whole), [CODE]);

    let (mut term, output) = viewed(&format!("{CELL}\x1b[?1;0;16S\x1b[?2;0;300;300S\x1b[?62;4c"), "\x1bP9;1q");
    let picture = sixel_picture(&output);
    assert_eq!((scan(&picture), picture.height()), (vec![CODE.to_owned()], 300));
    assert!(output.contains("#15;2;") && !output.contains("#16;2;"));
    let closed = term.written_after("Contacts", |term| term.press(Key::Esc));
    assert_eq!(closed.matches("\x1b[28X").count(), 15, "each of its rows is erased");

    let (term, _) = viewed("\x1b[?62c", "▀");
    term.wait_for("Its QR code, redrawn");
    let cells = image::DynamicImage::from(term.half_blocks()).resize(640, 384, imageops::FilterType::Nearest);
    assert_eq!(scan(&cells.into_luma8()), [CODE]);
}

#[test]
fn half_blocks_stand_upright_in_rows_that_were_kept_for_them() {
    // Red on the left and blue on the right, with the tag that says to turn it a quarter clockwise.
    let lying = RgbImage::from_fn(256, 128, |x, _| Rgb(if x < 128 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&lying).unwrap();
    let hub = Hub::start();
    let (alice, _wang) = sent(&hub, "photo.jpg", &file);

    // This terminal never answers.
    let term = Term::spawn(alice.command().env("COLORTERM", "truecolor"), 80, 24);
    term.wait_for("▣ photo.jpg");
    let row_of_name = || term.screen().lines().position(|row| row.contains("▣ photo.jpg")).unwrap();
    let before = row_of_name();
    term.wait_for("▀");
    assert_eq!(row_of_name(), before);
    assert_eq!(term.screen().matches('▀').count(), 8 * 8);
    let pixels = term.half_blocks();
    let [top, bottom] = [2, 17].map(|y| pixels[(42, 2 * before as u32 + y)].0);
    assert!(top[0] > 200 && top[2] < 50 && bottom[2] > 200 && bottom[0] < 50, "{top:?} {bottom:?}");
}

#[test]
fn tmux_is_not_asked_and_no_color_shows_only_the_name() {
    let hub = Hub::start();
    let (alice, _wang) = sent(&hub, "pay.png", &payment_code());
    let term = Term::spawn(alice.command().env("TERM", "tmux-256color"), 80, 24);
    term.wait_for("▀");
    assert!(!term.raw_output().contains(QUERY_END));
    drop(term);

    let term = Term::spawn(alice.command().env("NO_COLOR", "1"), 80, 24);
    term.wait_for("▣ pay.png");
    let screen = term.screen();
    assert!(screen.lines().skip_while(|row| !row.contains("▣ pay.png")).nth(1).unwrap().contains('╰'), "{screen}");
}

#[test]
fn a_damaged_or_huge_picture_says_so_in_its_place() {
    let hub = Hub::start();
    let mut damaged = payment_code();
    let middle = damaged.len() / 2;
    damaged[middle..middle + 40].fill(0xff);
    let (alice, wang) = sent(&hub, "damaged.png", &damaged);
    let mut term = alice.screen();
    term.answer("\x1b[?62c");
    term.wait_for("This picture is damaged");

    // A GIF whose few bytes claim 225 million pixels.
    let huge = b"GIF89a\x98\x3a\x98\x3a\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    std::fs::write(wang.home().join("huge.gif"), huge).unwrap();
    wang.ok(&["send", "Alice", "--file", "huge.gif"]);
    term.wait_for("Too large to show here");
}

#[test]
fn a_strangers_picture_has_its_rows_before_it_is_fetched_and_leaves_the_large_view_when_it_is_deleted() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let stranger = User::on(&hub.url, "Sam");
    stranger.add("Alice", &alice);
    std::fs::write(stranger.home().join("pay.png"), payment_code()).unwrap();
    let message = stranger.json(&["send", "Alice", "--file", "pay.png"]);
    let id = message["id"].as_str().unwrap();
    alice.ok(&["check"]);
    let mut term = Term::spawn(alice.command().env("TERM", "tmux-256color"), 80, 24);
    term.wait_for("To ");
    // A draft keeps dialogs from opening by themselves.
    term.type_text("…");
    term.wait_row(&["▣ pay.png", "not fetched"]);
    let waiting = term.screen();

    alice.ok(&["save", id, "saved.png"]);
    term.wait_for("▀");
    let rows_with = |screen: &str, mark| screen.lines().map(|row| row.contains(mark)).collect::<Vec<_>>();
    assert_eq!(rows_with(&waiting, '░'), rows_with(&term.screen(), '▀'));

    term.click("▀");
    term.wait_for("Its QR code, redrawn");
    stranger.ok(&["delete", id]);
    term.wait_gone("█");
}
