//! Mail that nobody's client would write, taken in by a real profile. An error here would block the mailbox for good.

use fastrand::Rng;
use serde_json::{Value, json};

use super::sealing::{self, Card, Period, Secrets};
use super::{Request, keyring, note_taken, prepare, queue_upkeep, wire};
use crate::client::testing::{history, profile, receive};
use crate::messaging::model::content;
use crate::oceanbus::OpenId;
use crate::profile::Context;

const LARGEST: i64 = (1 << 53) - 1;

/// Holds real keys, and signs whatever it likes.
struct Stranger {
    secrets: Secrets,
    random: Rng,
}

impl Stranger {
    fn number(&mut self) -> i64 {
        let now = chrono::Utc::now().timestamp_millis();
        let small = self.random.i64(0..12);
        [small, small, now + small, now + 99_999, LARGEST - small, LARGEST][self.random.usize(..6)]
    }

    fn body(&mut self) -> String {
        let step = |action| json!({ "action": action, "thread_id": "t", "payload": { "text": "x" } });
        match self.random.u8(..8) {
            0 => String::new(),
            1 => wire::hello(&OpenId::new("me")),
            2 => wire::write(b"inner", 2_000, 0).remove(0),
            3 => content::write_protocol("ocean-thread/v1", &step("resolve")),
            4 => content::write_protocol("ocean-thread/v1", &step("reply")),
            5 => content::write_protocol("ocean-date/negotiate/v1", &json!({ "type": "proposal", "payload": {} })),
            _ => "text".to_owned(),
        }
    }

    fn letter(&mut self, from: &OpenId) -> Value {
        let mut bounds: Vec<i64> = (0..self.random.usize(..7)).map(|_| self.number()).collect();
        bounds.sort_unstable();
        bounds.dedup();
        let mut messages = Vec::new();
        for _ in 0..self.random.usize(..4) {
            let mut range = [self.number(), self.number()];
            range.sort_unstable();
            messages.push(json!({
                "id": self.random.u8(..20).to_string(), "time": self.number(), "previous": range[0], "number": range[1],
                "was_clear": self.random.bool(), "body": self.body(),
            }));
        }
        let issued = chrono::Utc::now() + chrono::Duration::days(self.random.i64(-50..50));
        let card = (self.random.u8(..4) == 0).then(|| Card::issue(&self.secrets, from, issued).unwrap().to_bytes());
        json!({
            "to": if self.random.u8(..5) == 0 { self.random.u8(..12).to_string() } else { "me".into() },
            "stamp": self.number(), "last": self.number(), "seen": self.number(), "held": self.random.u32(..),
            "have": bounds.chunks_exact(2).collect::<Vec<_>>(), "ask": self.random.bool(),
            "card": card.as_deref().map(wire::encode), "messages": messages,
        })
    }

    fn contents(&mut self, from: &OpenId, to: &Card) -> Vec<String> {
        let letter = self.letter(from).to_string();
        let envelope = match self.random.u8(..3) {
            0 => sealing::sign(&self.secrets, from, &OpenId::new("me"), letter.as_bytes()),
            _ => sealing::seal(&self.secrets, from, to, letter.as_bytes(), chrono::Utc::now()),
        };
        let mut contents = wire::write(&envelope.unwrap(), 2_000, self.random.u64(..3));
        self.random.shuffle(&mut contents);
        if self.random.u8(..6) == 0 {
            let mut bytes = contents.pop().unwrap().into_bytes();
            let place = self.random.usize(..bytes.len());
            bytes[place] = self.random.u8(b' '..=b'~');
            contents.extend(String::from_utf8(bytes).ok().filter(|_| self.random.bool()));
        }
        contents
    }
}

/// As a server that takes everything. Returns the contents.
fn send_all(cx: &Context) -> Vec<String> {
    queue_upkeep(cx).unwrap();
    let mut contents = Vec::new();
    for _ in 0..1_000 {
        let Some(row) = cx.read(|db| db.next_rows()).unwrap().pop() else { return contents };
        if let Some(Request::Send(transmission)) = prepare(cx, &row, true).unwrap() {
            cx.write(|db| note_taken(cx, db, &row, &transmission)).unwrap();
            contents.push(transmission.content);
        }
    }
    panic!("the outbox never empties");
}

#[test]
fn no_letter_blocks_the_mailbox_or_makes_us_write_one_that_cannot_be_read() {
    let seeds: u64 = std::env::var("OCEAN_CHAT_SEEDS").map_or(15, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (_home, cx) = profile();
        let now = chrono::Utc::now();
        let me = OpenId::new("me");
        let from = OpenId::new("bo");
        let our_card = Card::issue(&keyring::secrets(&cx).unwrap(), &me, now).unwrap();
        let keys = |byte| Secrets::new(&[[byte; 32]; 3], Period(Period::at(now).0 - 9));
        let mut writers =
            [1, 2].map(|byte| Stranger { secrets: keys(byte), random: Rng::with_seed(seed + u64::from(byte)) });
        for turn in 0..60 {
            for content in writers[usize::from(turn % 9 == 8)].contents(&from, &our_card) {
                receive(&cx, "bo", &content);
            }
            if turn % 4 == 0 {
                crate::messaging::send_raw(&cx, &cx.person_at(&from).into(), "ours").unwrap();
            }
            for content in send_all(&cx) {
                let wire::Packet::Envelope(envelope) = wire::Packet::read(&content) else { continue };
                let open = |it: &Stranger| sealing::Opener::new(&it.secrets, now).open(&me, &envelope).ok();
                let letter = writers.iter().find_map(open).unwrap().letter;
                assert!(wire::Letter::read(&letter).is_some(), "seed {seed}: {}", String::from_utf8_lossy(&letter));
            }
        }
        receive(&cx, "cy", "still open");
        assert_eq!(history(&cx, "cy").len(), 1);
        let mut ids: Vec<_> = history(&cx, "bo").into_iter().map(|message| message.id.0).collect();
        let count = ids.len();
        ids.sort();
        ids.dedup();
        assert_eq!(ids.len(), count, "seed {seed}");
    }
}
