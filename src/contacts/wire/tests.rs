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
    Invitation { hub: hub.map(Into::into), address: OpenId::new(ADDRESS), name: name.into() }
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
    ) {
        let invitation = by(&name, hub.as_deref());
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
