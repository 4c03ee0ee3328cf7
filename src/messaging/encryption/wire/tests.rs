use super::*;
use crate::messaging::model::content::{self, Content};
use crate::messaging::protocol;

#[test]
fn fragments_fit_the_limit_and_join_again() {
    let mut random = fastrand::Rng::with_seed(1);
    for (length, limit) in
        [(1_433, 2_000), (1_500, 2_000), (70_000, 2_001), (LARGEST_ENVELOPE, 2_000), (99_999, 128_000)]
    {
        let envelope: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
        let contents = write(&envelope, limit, u64::MAX);
        assert_eq!(contents.len() == 1, length == 1_433, "a receipt needs no fragments");
        let mut joined = Vec::new();
        for content in contents {
            assert!(content.len() <= limit);
            match Packet::read(&content) {
                Packet::Envelope(data) | Packet::Fragment(Fragment { data, .. }) => joined.extend(data),
                other => panic!("{other:?}"),
            }
        }
        assert!(joined == envelope);
    }
}

#[test]
fn what_begins_as_an_envelope_is_never_shown_as_text_and_typed_text_is_never_one() {
    let hello = hello(&OpenId::new("0123456789"));
    let whole = write(b"abcdef", 2_000, 0).remove(0);
    for end in OPENING.len()..whole.len() {
        assert_eq!(Packet::read(whole.split_at(end).0), Packet::Damaged);
    }
    for typed in [whole.as_str(), whole.split_at(60).0, &hello] {
        assert_eq!(Packet::read(&protocol::write_text(typed, None)), Packet::Bare, "{typed}");
    }
    assert_eq!(Packet::read(&content::write_status("done", "")), Packet::Bare);
    assert_eq!(Packet::read(&hello), Packet::Hello("23456789".into()));
    assert_eq!(Content::read(&hello), Content::Status { status: "done".into(), detail: None });
}

#[test]
fn a_fragment_out_of_bounds_is_damaged() {
    let read = |set: &str, index: i64, count: i64, data: &str| {
        let structured = json!({ "set": set, "index": index, "count": count, "data": data });
        Packet::read(&content::write_protocol(PROTOCOL, &structured))
    };
    assert!(matches!(read("s", 799, 800, "AAAA"), Packet::Fragment(_)));
    let long = "s".repeat(33);
    for (set, index, count, data) in
        [("s", 2, 2, "AAAA"), ("s", 0, 801, "AAAA"), ("s", -1, 2, "AAAA"), ("s", 0, 2, ""), (&long, 0, 2, "AAAA")]
    {
        assert_eq!(read(set, index, count, data), Packet::Damaged);
    }
}

#[test]
fn a_letter_with_a_number_or_a_range_out_of_bounds_is_refused() {
    let item = json!({ "id": "a", "time": 1, "number": 5, "previous": 4, "body": "x", "later": 1 });
    let good = json!({ "to": "me", "stamp": 5, "last": 5, "seen": 0, "have": [[0, 2], [3, 4]], "held": 0, "messages": [item] });
    assert!(Letter::read(good.to_string().as_bytes()).is_some());
    for (pointer, value) in [
        ("/stamp", json!(1i64 << 53)),
        ("/seen", json!(-1)),
        ("/have", json!([[3, 4], [0, 2]])),
        ("/have", json!([[0, 2], [2, 4]])),
        ("/have", json!([[2, 2]])),
        ("/have", json!([[0, i64::MAX]])),
        ("/messages/0/previous", json!(5)),
        ("/messages/0/id", json!("a\u{1b}")),
        ("/messages/0/time", json!(i64::MAX)),
        ("/messages/0/body", json!("x".repeat(128_001))),
    ] {
        let mut letter = good.clone();
        *letter.pointer_mut(pointer).unwrap() = value;
        assert_eq!(Letter::read(letter.to_string().as_bytes()), None, "{pointer}");
    }
}
