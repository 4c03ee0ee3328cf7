//! Who gets in, and how the operator lists and removes them.

use chrono::{TimeDelta, Utc};

use super::*;

impl Site {
    fn admin(&self) -> Admin {
        Admin::open(&self.location()).unwrap()
    }

    /// The refusal's `error` otherwise.
    fn register_with(&self, code: impl ToString) -> Result<Agent, String> {
        let mut body = json!({ "invitation": code.to_string() });
        let asked = Answer::to(self.registration(&body));
        let Some(nonce) = asked.body["data"]["challenge"]["nonce"].as_str() else {
            return Err(asked.body["error"].as_str().unwrap().to_owned());
        };
        body["challenge"] = nonce.into();
        body["solution"] = proof_of_work::solve(nonce, 4, &|_| ()).into();
        let key = Answer::to(self.registration(&body)).text("api_key");
        Ok(self.with_new_address(&Agent { key, address: String::new() }))
    }

    fn remove(&self, agent: &Agent, purge: bool) {
        let admin = self.admin();
        admin.remove(&admin.find_member(&agent.address).unwrap().unwrap(), purge).unwrap();
    }
}

fn code_of(agent: &Agent) -> InvitationCode {
    InvitationCode::by_member(&agent.key, Utc::now()).unwrap()
}

#[test]
fn only_a_fresh_code_of_the_operator_or_a_member_opens_a_closed_hub() {
    let mut site = Site::new("invite_only = true");
    let ann = site.register_with(site.admin().invite().unwrap()).unwrap();
    site.register_with(code_of(&ann)).unwrap();
    let members = site.admin().members().unwrap();
    assert_eq!([&members[0].invited_by, &members[1].invited_by], [&None, &Some(members[0].agent_id.clone())]);

    // A hub that lacks the setting goes by the database.
    std::fs::write(site.folder.path().join("hub.toml"), "").unwrap();
    site.restart(|_| ());
    let uninvited = Answer::to(site.registration(&json!({})));
    assert_eq!((uninvited.status, &uninvited.body["error"]), (403, &json!("invitation_required")));
    let old = InvitationCode::by_member(&ann.key, Utc::now() - TimeDelta::days(15)).unwrap();
    let guessed = InvitationCode::by_member(&format!("{}0", ann.key), Utc::now()).unwrap();
    for code in [old.to_string(), guessed.to_string(), Site::new("").hub().invite().to_string(), "x".into()] {
        assert_eq!(site.register_with(code).err().unwrap(), "invitation_refused");
    }

    std::fs::write(site.folder.path().join("hub.toml"), "invite_only = false").unwrap();
    site.restart(|_| ());
    site.register_with(old).unwrap();
}

#[test]
fn whoever_is_removed_cannot_come_back_by_their_own_code_or_the_one_they_came_with() {
    let site = Site::new("invite_only = true\nmax_agents = 2");
    let ann = site.register_with(site.hub().invite()).unwrap();
    let came_with = code_of(&ann);
    let bo = site.register_with(came_with).unwrap();
    site.remove(&bo, false);
    for code in [came_with, code_of(&bo)] {
        assert_eq!(site.register_with(code).err().unwrap(), "invitation_refused");
    }
    let another = std::iter::repeat_with(|| code_of(&ann)).find(|code| *code != came_with).unwrap();
    site.register_with(another).unwrap();
}

#[test]
fn removing_an_agent_ends_its_keys_addresses_and_mailbox_and_leaves_what_it_sent() {
    let (site, ann, bo) = Site::with_two_agents("");
    let file = "0".repeat(64);
    site.send(&ann, &bo, "1", "never fetched");
    site.send(&bo, &ann, "1", "goodbye");
    site.store(&bo, &file, b"notes");
    let listed = site.admin().find_member(&bo.address).unwrap().unwrap();
    assert_eq!((listed.sent, listed.waiting, listed.unfetched_bytes, listed.file_bytes), (1, 1, 263, 5));
    assert_eq!(listed.openid, bo.address);
    for start in [listed.agent_id.to_lowercase().chars().take(8).collect(), OpenId::new(&bo.address).short()] {
        assert_eq!(site.admin().find_member(&start).unwrap().unwrap().agent_id, listed.agent_id);
    }
    assert!(site.admin().find_member("").unwrap().is_none());
    assert!(site.admin().find_member(site.hub().yellow_pages().as_str()).unwrap().is_none());

    site.remove(&bo, false);
    assert_eq!(site.sync(&bo, 0).codes(), (401, 401));
    assert_eq!(site.send(&ann, &bo, "2", "anyone?").codes(), (200, 1002));
    let members = site.admin().members().unwrap();
    assert_eq!((members.len(), members[0].unfetched_bytes), (1, 0));
    assert_eq!(site.drain(&ann), ["goodbye"]);
    assert_eq!(site.get(&ann, &file, "").0, 200);
}

#[test]
fn purging_takes_a_flooders_mail_and_files_and_nobody_elses() {
    let (site, ann, flooder) = Site::with_two_agents("");
    let file = "0".repeat(64);
    site.send(&flooder, &ann, "1", "spam");
    site.send(&site.agent(), &ann, "1", "hi");
    site.send(&flooder, &ann, "2", "spam");
    site.store(&flooder, &file, b"junk");
    site.remove(&flooder, true);
    assert_eq!(site.drain(&ann), ["hi"]);
    assert_eq!(site.get(&ann, &file, "").0, 404);
}
