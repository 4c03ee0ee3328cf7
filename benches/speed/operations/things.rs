//! Making what a row uses up, such as an offer to accept. None of this is timed.

use std::collections::HashMap;

use super::profile::Profile;
use super::table;
use crate::support::{Outcome, User};

/// Puts a new thing in the place of each `<name>`. One name is one thing, also in the recipes that lead to it.
pub fn fill(profile: &mut Profile, row: &str) -> String {
    Maker { profile, made: HashMap::new() }.fill(row)
}

struct Maker<'a> {
    profile: &'a mut Profile,
    made: HashMap<String, String>,
}

impl Maker<'_> {
    fn fill(&mut self, line: &str) -> String {
        let Some((before, rest)) = line.split_once('<') else { return line.to_owned() };
        let (name, after) = rest.split_once('>').unwrap();
        if !self.made.contains_key(name) {
            let thing = self.make(name);
            self.made.insert(name.to_owned(), thing);
        }
        let thing = self.made[name].clone();
        format!("{before}{thing}{}", self.fill(after))
    }

    /// A number at the end of a name makes another of the same kind.
    fn make(&mut self, name: &str) -> String {
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "word" => self.profile.new_word(),
            "time" => self.profile.new_time(),
            "address" => self.new_user().openid,
            "invitation" => self.new_user().json(&["invite"])["link"].as_str().unwrap().to_owned(),
            "stranger" => {
                let stranger = self.new_user();
                let name = self.profile.new_word();
                stranger.ok(&["send", &self.profile.world.alice.openid, "hello", "--from", &name]);
                self.profile.world.alice.ok(&["check"]);
                stranger.openid
            }
            kind => self.follow_recipe(kind),
        }
    }

    fn new_user(&mut self) -> User {
        let name = self.profile.new_word();
        User::on(&self.profile.world.hub.url, &name)
    }

    fn follow_recipe(&mut self, kind: &str) -> String {
        let recipes = table("benches/speed/operations/things.txt");
        let recipe = recipes.iter().find(|recipe| recipe.starts_with(&format!("{kind} |"))).expect(kind);
        let recipe = self.fill(recipe);
        let world = &self.profile.world;
        let recipe = world.fill(&recipe);
        let [_, who, command, pointer] = recipe.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{recipe}")
        };
        let mut program = if who == "老王" { world.wang.command() } else { world.alice.command() };
        if !["Alice", "老王"].contains(&who) {
            program.env("OCEAN_CHAT_AGENT", who);
        }
        let outcome = Outcome::of(program.args(["--json", "--yes"]).args(shlex::split(command).unwrap()), b"");
        if who == "老王" {
            world.alice.ok(&["check"]);
        }
        if !pointer.starts_with('/') {
            return pointer.to_owned();
        }
        let thing = outcome.json().pointer(pointer).and_then(|it| it.as_str()).map(str::to_owned);
        thing.unwrap_or_else(|| panic!("{recipe}: {outcome:#?}"))
    }
}
