//! `skill`, and the commands that it teaches.

use super::on_a_mock;
use crate::support::Outcome;

#[test]
fn every_command_that_the_skill_teaches_is_understood() {
    let (_mock, user) = on_a_mock();
    let skill = user.ok(&["skill"]);
    let taught: Vec<_> = skill.lines().filter_map(|line| line.strip_prefix("ocean-chat ")).collect();
    assert!(taught.len() > 10, "{skill}");
    let address = crate::support::mock::address('c');
    for line in taught {
        let words = shlex::split(&line.replace("OPENID", &address)).unwrap();
        let outcome = Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "Claude").args(words).arg("--json"), b"hello");
        assert_ne!(outcome.code, 2, "{line}: {}", outcome.stderr);
    }
}
