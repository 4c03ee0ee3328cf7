//! Arbitrary and nearly valid input to everything that reads what other people wrote.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::contacts::wire::Invitation;
use crate::market::wire::DealMessage;
use crate::meetings::wire::MeetingMove;
use crate::messaging::model::content;
use crate::messaging::model::content::Content;
use crate::oceanbus::{Fingerprint, OpenId, directory};
use crate::text::samples::{awkward_text, seeded};
use crate::threads::wire::ThreadMove;

fn samples() -> Vec<String> {
    let content = |line| serde_json::from_str::<Value>(line).unwrap()["content"].as_str().unwrap().to_owned();
    include_str!("../../tests/fixtures/node-client/wire.jsonl").lines().map(content).collect()
}

fn invitations() -> Vec<String> {
    let invitation = Invitation {
        group: None,
        code: None,
        hub: None,
        address: OpenId::new("Ab_-9".repeat(16)),
        name: "老王".into(),
        pin: Some(Fingerprint([1; 32])),
        identity: Some([2; 32]),
    };
    let link = invitation.link();
    vec![format!("<a href=\"{link}\">&#x4e2d;&amp;%2F</a>"), invitation.node_command().unwrap(), link]
}

/// One of `texts`, with a stretch replaced by anything.
fn spliced(texts: Vec<String>) -> impl Strategy<Value = String> {
    (select(texts), any::<Index>(), 0..12usize, awkward_text()).prop_map(|(text, at, lost, noise)| {
        let at = at.index(text.chars().count() + 1);
        text.chars().take(at).chain(noise.chars()).chain(text.chars().skip(at + lost)).collect()
    })
}

/// A JSON pointer to every value inside `value`.
fn places(value: &Value, pointer: String) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten();
    fields.flat_map(|(name, inner)| places(inner, format!("{pointer}/{name}"))).chain([pointer.clone()]).collect()
}

/// A real message, still JSON, in which one field holds something else.
fn with_an_odd_field() -> impl Strategy<Value = String> {
    let forms: Vec<Value> = samples().iter().filter_map(|sample| serde_json::from_str(sample).ok()).collect();
    let odd =
        json!([null, true, -1, 0, 1e308, u64::MAX, "", "+262142-12-31T23:59:59Z", [], [[null]], {}, { "text": 1 }]);
    let odd = prop_oneof![select(odd.as_array().unwrap().clone()), awkward_text().prop_map(Value::from)];
    (select(forms), any::<Index>(), odd).prop_map(|(mut form, place, odd)| {
        let places = places(&form, String::new());
        *form.pointer_mut(place.get::<String>(&places)).unwrap() = odd;
        form.to_string()
    })
}

fn any_content() -> impl Strategy<Value = String> {
    prop_oneof![1 => awkward_text(), 2 => spliced(samples()), 4 => with_an_odd_field()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_500, ..seeded() })]

    #[test]
    fn any_content_is_read_and_a_move_reads_the_same_once_written(content in any_content()) {
        let _ = directory::Answer::read(&content).map(|answer| answer.page());
        if let Some(step) = ThreadMove::in_content(&content) {
prop_assert_eq!(ThreadMove::in_content(&step.write()), Some(step));
}
if let Some(step) = MeetingMove::in_content(&content) {
prop_assert_eq!(MeetingMove::in_content(&step.write()), Some(step));
}
DealMessage::in_content(&content);
if let Content::Text(text) = Content::read(&content) {
prop_assert!(text.claimed_name().is_none_or(|name| name.chars().count() <= 100));
}
    }

    #[test]
    fn whatever_is_typed_arrives_as_that_text(typed in any_content(), name in proptest::option::of("\\PC{1,9}")) {
        let arrived = Content::read(&content::write_text(&typed, name.as_deref()));
        prop_assert!(matches!(&arrived, Content::Text(text) if text.text == typed), "{:?}", arrived);
    }

    #[test]
    fn any_paste_is_refused_or_gives_a_usable_address(pasted in prop_oneof![awkward_text(), spliced(invitations())]) {
        let invited = Invitation::find(&pasted).ok().map(|invitation| invitation.address);
        for address in invited.into_iter().chain(OpenId::parse_pasted(&pasted)) {
            prop_assert!(!address.short().is_empty() && address.as_str().chars().all(OpenId::allows));
        }
    }
}
