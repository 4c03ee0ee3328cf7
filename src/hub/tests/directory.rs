//! The Yellow Pages.

use super::*;
use crate::oceanbus::directory::{Entry, Key, Request};

impl Site {
    fn ask_directory(&self, agent: &Agent, content: &str) -> Value {
        let directory = Agent { key: String::new(), address: self.hub().yellow_pages().to_string() };
        assert_eq!(self.send(agent, &directory, &uuid::Uuid::new_v4().to_string(), content).codes(), OK);
        serde_json::from_str(&self.drain(agent).concat()).unwrap_or_default()
    }

    fn code_for(&self, agent: &Agent, request: Request) -> i64 {
        self.ask_directory(agent, &request.write("req_1").unwrap())["code"].as_i64().unwrap()
    }

    fn discover(&self, agent: &Agent, tags: &[&str], cursor: &Value) -> Value {
        let request = json!({ "action": "discover", "request_id": "req_1", "tags": tags, "cursor": cursor });
        self.ask_directory(agent, &request.to_string())["data"].take()
    }
}

fn entry(agent: &Agent, tag: &str, description: &str) -> Entry {
    Entry {
        openid: OpenId::new(&agent.address),
        tags: vec!["shop".into(), tag.into()],
        description: description.into(),
    }
}

#[test]
fn each_refusal_of_the_directory_has_its_code() {
    let (site, ann, bo) = Site::with_two_agents("refused_words = ['Casino']");
    let key = Key::new(&[1; 32]);
    let other = Key::new(&[2; 32]);
    let listed = entry(&ann, "tea", "Tea");
    for (sender, request, code) in [
        (&ann, Request::Heartbeat(&listed.openid, &key), 1007),
        (&bo, Request::Register(&listed, &key), 1003),
        (&ann, Request::Register(&entry(&ann, "tea", ""), &key), 1003),
        (&ann, Request::Register(&entry(&ann, &"🦞".repeat(59), "Tea"), &key), 1004),
        (&ann, Request::Register(&entry(&ann, "tea", &"茶".repeat(801)), &key), 1005),
        (&ann, Request::Register(&entry(&ann, "tea", "a CASINO"), &key), 1010),
        (&ann, Request::Register(&listed, &key), 0),
        (&ann, Request::Register(&listed, &key), 1002),
        (&ann, Request::Register(&entry(&site.with_new_address(&ann), "tea", "Tea"), &key), 1006),
        (&ann, Request::Update(&listed, &other), 1001),
        (&bo, Request::Deregister(&listed.openid, &other), 1001),
        (&ann, Request::Heartbeat(&listed.openid, &key), 0),
        (&ann, Request::Deregister(&listed.openid, &key), 0),
        (&ann, Request::Update(&listed, &key), 1007),
    ] {
        assert_eq!(site.code_for(sender, request), code);
    }
    assert_eq!(site.ask_directory(&ann, r#"{"action":"dance","request_id":"r"}"#)["code"], -1);
    assert_eq!(site.ask_directory(&ann, "hello"), Value::Null);
}

#[test]
fn discover_matches_whole_tags_in_pages_that_fit_a_message_until_entries_lapse() {
    let (mut site, ann, bo) = Site::with_two_agents("max_content = 2000");
    for (agent, tag) in [(&ann, "tea"), (&bo, "teapot")] {
        assert_eq!(
            site.code_for(agent, Request::Register(&entry(agent, tag, &"茶".repeat(800)), &Key::new(&[1; 32]))),
            0
        );
    }
    assert_eq!(site.discover(&ann, &["shop", "tea"], &Value::Null)["total"], 1);
    let first = site.discover(&ann, &["shop"], &Value::Null);
    let second = site.discover(&ann, &["shop"], &first["next_cursor"]);
    assert_eq!([&first, &second].map(|page| page["entries"][0]["openid"].clone()), [&*ann.address, &*bo.address]);
    assert_eq!((&second["total"], &second["next_cursor"]), (&json!(2), &Value::Null));
    site.restart(|database| {
        database.edit("UPDATE listings SET renewed_at = renewed_at - (93 - 2 * number) * 86400000")
    });
    assert_eq!(site.discover(&ann, &[], &Value::Null)["entries"][0]["openid"], bo.address);
}

#[test]
fn any_character_in_an_entry_is_kept_and_found() {
    let (site, ann, bo) = Site::with_two_agents("");
    let odd = "茶\0\"\\?1";
    assert_eq!(site.code_for(&ann, Request::Register(&entry(&ann, odd, odd), &Key::new(&[1; 32]))), 0);
    let found = site.discover(&bo, &[odd], &Value::Null);
    assert_eq!([&found["entries"][0]["tags"][1], &found["entries"][0]["description"]], [odd; 2]);
    assert_eq!(site.discover(&bo, &["茶"], &Value::Null)["total"], 0);
}
