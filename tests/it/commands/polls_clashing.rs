//! What a vote promises, and which times are ticked as free.

use serde_json::json;

use super::meetings::FRIDAY;
use super::polls::{friday_or_saturday, id_of, team};

#[test]
fn a_vote_is_in_the_way_of_another_meeting_and_a_decision_over_one_is_told() {
    let (_hub, [ann, bo, _]) = team();
    let id = friday_or_saturday(&ann);
    bo.ok(&["poll", "vote", &id, "1"]);
    ann.ok(&["date", "Bo", "proposal", "--time", FRIDAY, "--location", "Pub", "--title", "Drinks"]);
    bo.ok(&["check"]);
    bo.run(&["date", "Ann", "accept"]).ends(1, "Your vote for Dinner with Team");
    bo.ok(&["date", "Ann", "accept", "--force"]);
    ann.ok(&["poll", "decide", &id, "1", "--force"]);
    bo.run(&["check"]).ends(0, "clashes with Drinks with Ann");
}

#[test]
fn a_time_in_the_night_is_free_only_if_the_users_hours_say_so() {
    let (_hub, [ann, bo, _]) = team();
    let id = id_of(&ann.json(&["poll", "create", "Team", "--time", "2077-01-08T19:00:00Z", FRIDAY]));
    let voted = || {
        let poll = bo.json(&["poll", "vote", &id]);
        [0, 1].map(|index| poll["options"][index]["votes"].as_array().unwrap().contains(&json!(bo.openid)))
    };
    assert_eq!(voted(), [false, true]);
    bo.ok(&["availability", "set", "every day 00:00-08:00"]);
    assert_eq!(voted(), [true, false]);
}
