use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const ADDRESS: &str = "-0p5uKDJnSHMydGeyi3xAzL55CcKBvUy8Tz3nbyG4eoahXC3pDQtZxFYrmmHyqHHNX1Kyf0WX-IE1q_8";
const BREAKS: [&str; 12] = [
    "\n",
    "\r\n> ",
    "\n> > ",
    " ",
    "<br/>",
    "<br>&gt; ",
    "\n&amp;gt;&nbsp;",
    "\u{200b}",
    "=\r\n",
    "%0A",
    "\\n",
    " │\n│ ",
];
const AROUND: [(&str, &str); 8] = [
    ("", ""),
    ("see ", " and tell me 2 things"),
    ("老王：快来", "。明天见"),
    ("[join](", ")."),
    ("<", ">,"),
    ("**`", "`**"),
    ("<a href=\"", "\">oceanchat://join/1aa…</a>"),
    ("100% sure & <ok> run ocean-chat join '", "'!"),
];

fn by(name: &str, hub: Option<&str>) -> Invitation {
    Invitation {
        hub: hub.map(Into::into),
        address: OpenId::new(ADDRESS),
        name: name.into(),
        pin: None,
        identity: None,
        group: None,
        code: None,
    }
}

fn with_keys(name: &str, hub: Option<&str>) -> Invitation {
    Invitation { pin: Some(Fingerprint([1; 32])), identity: Some([2; 32]), ..by(name, hub) }
}

fn bytes_of(invitation: &Invitation) -> Vec<u8> {
    decode(invitation.link().strip_prefix(PREFIX).unwrap())
}

fn wrapped(text: &str, width: usize, line_break: &str) -> String {
    text.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join(line_break)
}

fn full_width(text: &str) -> String {
    text.chars().map(|c| char::from_u32(u32::from(c) + 0xfee0).unwrap()).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_link_survives_however_it_is_wrapped(
        name in "\\PC{1,30}", hub in proptest::option::of("https?://[a-z.]{1,30}/api/l0"), width in 1..120usize,
        line_break in 0..BREAKS.len(), around in 0..AROUND.len(), letters in 0..3,
        pin in any::<Option<[u8; 32]>>(), identity in any::<Option<[u8; 32]>>(),
    ) {
        let invitation = Invitation { pin: pin.map(Fingerprint), identity, ..by(&name, hub.as_deref()) };
        let link = [invitation.link(), invitation.link().to_uppercase(), full_width(&invitation.link())];
        let (before, after) = AROUND[around];
        let pasted = format!("{before}{}{after}", wrapped(&link[letters as usize], width, BREAKS[line_break]));
        prop_assert_eq!(Invitation::find(&pasted), Ok(invitation));
    }

    #[test]
    fn a_link_that_lost_a_piece_is_refused(name in "\\PC{1,30}", at in 0..150usize, lost in 1..300usize) {
        let link = by(&name, Some("http://127.0.0.1:9/api/l0")).link();
        let kept = PREFIX.len() + at;
        let damaged: String = link.chars().take(kept).chain(link.chars().skip(kept + lost)).collect();
        prop_assert_eq!(Invitation::find(&format!("{damaged} see you there")), Err(Unreadable::Damaged));
    }
}

#[test]
fn an_extension_that_is_cut_or_changed_anywhere_spoils_the_link_even_beside_the_node_line() {
    // Five lengths of name end the first part at each place within a group of letters.
    for name in ["a", "ab", "abc", "abcd", "abcde"] {
        let invitation = with_keys(name, None);
        let link = invitation.link();
        let node_line = invitation.node_command().unwrap();
        for at in PREFIX.len()..link.len() - 1 {
            let (start, rest) = link.split_at(at);
            let other = if rest.starts_with('a') { 'b' } else { 'a' };
            let changed = format!("{start}{other}{}", rest.split_at(1).1);
            for pasted in [start.to_owned(), format!("{start}\n{node_line}"), changed] {
                assert_eq!(Invitation::find(&pasted), Err(Unreadable::Damaged), "{pasted}");
            }
        }
    }
}

#[test]
fn an_extension_fits_no_other_link() {
    let mut spliced = bytes_of(&with_keys("Ann", None));
    let other = bytes_of(&with_keys("Bob", None));
    let first_part = other.len() - read_part(&[], &other).unwrap().1.len();
    spliced[first_part..].copy_from_slice(&other[first_part..]);
    assert_eq!(Invitation::find(&format!("{PREFIX}{}", encode(&spliced))), Err(Unreadable::Damaged));
}

#[test]
fn unknown_fields_are_skipped_and_malformed_ones_refused() {
    let plain = by("老王", None);
    let read = |fields: &[&[u8]]| Invitation::find(&plain.link_with(&fields.concat()));
    let identity = [[2, 32].as_slice(), &[7; 32]].concat();
    assert_eq!(read(&[&[9, 3, 1, 2, 3], &identity]), Ok(Invitation { identity: Some([7; 32]), ..plain.clone() }));
    for malformed in [&[identity.as_slice(), &identity][..], &[&[1, 1, 0]], &[&[9, 3, 0]], &[&[9]]] {
        assert_eq!(read(malformed), Err(Unreadable::Damaged), "{malformed:?}");
    }
}

/// Version 0.1 reads a length, three lines and their checksum, trims the second line, and looks no further.
#[test]
fn the_first_part_is_all_that_a_link_without_keys_has_and_what_version_0_1_reads() {
    let part = |fields: String| {
        let length = u16::try_from(fields.len()).unwrap().to_be_bytes();
        [&length, fields.as_bytes(), &Sha256::digest(&fields)[..5]].concat()
    };
    let hub = "http://192.0.2.7:18651/api/l0";
    assert_eq!(bytes_of(&by("老王", Some(hub))), part(format!("{hub}\n{ADDRESS}\n老王")));
    assert!(bytes_of(&with_keys("老王", Some(hub))).starts_with(&part(format!("{hub}\n{ADDRESS} \n老王"))));
}

#[test]
fn a_repeated_link_is_one_and_two_different_ones_are_not_guessed_between() {
    let wang = by("老王", None);
    let li = by("李丽", None);
    assert_eq!(Invitation::find(&format!("[{0}]({0})", wang.link())), Ok(wang.clone()));
    assert_eq!(Invitation::find(&format!("{} {}", wang.link(), li.link())), Err(Unreadable::Several));
    assert_eq!(Invitation::find("run ocean-chat join"), Err(Unreadable::Absent));
    assert_eq!(Invitation::find(&"x".repeat(LONGEST_PASTE + 1)), Err(Unreadable::TooLong));
}

#[test]
fn the_node_clients_line_means_the_public_service() {
    for pasted in [
        format!("装好后运行：\nnode chat.js add Alice Chen {ADDRESS}\nthen say hi"),
        format!("`node chat.js add \"Alice Chen\" {}`。", ADDRESS.replace('_', "\\_")),
        format!("> node chat.js add Alice Chen {}\n> okay", wrapped(ADDRESS, 76, "\n> ")),
        format!("node&nbsp;chat.js add Alice Chen<br>{}", full_width(ADDRESS)),
        format!("node chat.js add Alice Chen {} thanks", wrapped(ADDRESS, 30, " ")),
    ] {
        assert_eq!(Invitation::find(&pasted), Ok(by("Alice Chen", None)), "{pasted}");
    }
    let cut_off = format!("node chat.js add 老王 {}\nsee you", ADDRESS.split_at(60).0);
    assert_eq!(Invitation::find(&cut_off), Err(Unreadable::Damaged));
    assert_eq!(Invitation::find("node chat.js add 老王 ob_c-Qrza.").unwrap().address.as_str(), "ob_c-Qrza");
}

#[test]
fn only_an_invitation_to_the_public_service_has_a_node_line_and_it_is_safe_in_a_shell() {
    assert_eq!(by("老王", Some("http://127.0.0.1:9")).node_command(), None);
    assert_eq!(by("老王 $(id); x", None).node_command().unwrap(), format!("node chat.js add 老王-id-x {ADDRESS}"));
}
