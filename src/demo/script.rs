//! What the scripted peers say. Their lines are in `assets/locales/demo.yml`.

use strum::IntoEnumIterator;

use super::Actor;
use crate::chat::{Kind, Message};
use crate::error::{Error, Result};
use crate::meeting::State;
use crate::service::{Answer, Listing, NewContact, Offer, Person, Reader, Route, Service, WhenAlike};
use crate::wire::content::write_status;

/// Each role has this many numbered answers, which it gives in turn.
const ANSWERS: usize = 3;
const TIME_TO_ANSWER: std::time::Duration = std::time::Duration::from_millis(800);

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// Shows the user around.
    Guide,
    /// Talks in threads, in Chinese.
    Wang,
    /// Talks in English.
    Alice,
    /// Writes from an address that the user has not saved.
    Stranger,
    /// Is listed in the directory, and waits to be found there.
    Shop,
    /// Has a listing in the market, and a mandate that haggles over it.
    Seller,
}

impl Role {
    pub fn name(self) -> String {
        self.line("name")
    }

    pub fn is_saved(self) -> bool {
        !matches!(self, Self::Stranger | Self::Shop)
    }

    pub(super) fn line(self, name: &str) -> String {
        tr!(&format!("demo.{}.{name}", <&str>::from(self)))
    }
}

pub struct Cast(Vec<Actor>);

impl Cast {
    pub fn new(hire: impl FnMut(Role) -> Result<Actor>) -> Result<Self> {
        Role::iter().map(hire).collect::<Result<_>>().map(Self)
    }

    pub fn into_actors(self) -> Vec<Actor> {
        self.0
    }

    fn actor(&self, role: Role) -> Result<&Actor> {
        self.0.iter().find(|actor| actor.role == role).ok_or_else(|| Error::failed(tr!("error.contact_gone")))
    }

    /// The conversations that are there when the demo opens. They travel through the hub like any others.
    pub fn open(&self, user: &Service) -> Result<()> {
        let listing = Listing::typed(&Role::Shop.name(), &Role::Shop.line("tags"), &Role::Shop.line("description"))?;
        self.actor(Role::Shop)?.service.publish(&listing)?;
        self.actor(Role::Seller)?.set_up_stall()?;

        let stranger = self.actor(Role::Stranger)?;
        stranger.say("greeting", Route::OutsideThreads)?;
        stranger.say("opening", Route::OutsideThreads)?;
        stranger.pass_to(user)?;

        let alice = self.actor(Role::Alice)?;
        alice.say("code", Route::OutsideThreads)?;
        alice.say("opening", Route::OutsideThreads)?;
        import_earlier_talk(user)?;
        alice.say("continuation", Route::OutsideThreads)?;
        let offer = alice.service.draft_offer(
            "next Thursday 7pm",
            &Role::Alice.line("place"),
            &Role::Alice.line("offer"),
            None,
        )?;
        alice.service.propose_meeting(&alice.user, &offer, false)?;
        alice.pass_to(user)?;

        // An address book's usual clutter, for the merge dialog.
        user.add_contact(
            &NewContact::typed("Alice Chan", "", &tr!("demo.scripted"), &Role::Alice.line("note"))?,
            &WhenAlike::AddAnyway,
        )?;

        let wang = self.actor(Role::Wang)?;
        wang.say("opening", Route::OutsideThreads)?;
        let (settled, _) = wang.service.create_thread(&wang.user, &Role::Wang.line("settled_subject"), "")?;
        wang.say("settled", Route::LatestThread)?;
        wang.service.set_thread_resolved(settled.key, true)?;
        wang.service.create_thread(&wang.user, &Role::Wang.line("subject"), &Role::Wang.line("payload"))?;
        wang.pass_to(user)?;
        wang.hear_from(user, "question", Route::LatestThread)?;
        user.history(&wang.as_seen_by(user)?, None, &mut |messages| {
            let seen: Vec<_> = messages.iter().map(|message| (message.thread_key(), message.position)).collect();
            user.mark_seen(&wang.as_seen_by(user)?, &seen)
        })?;
        wang.say("reply", Route::LatestThread)?;
        wang.pass_to(user)?;

        let guide = self.actor(Role::Guide)?;
        for line in ["opening", "tour"] {
            guide.say(line, Route::OutsideThreads)?;
        }
        guide.pass_to(user)
    }
}

/// What the user and Alice said elsewhere last week, for her message that takes it up.
fn import_earlier_talk(user: &Service) -> Result<()> {
    let alice = Role::Alice.name();
    let start = chrono::Utc::now() - chrono::TimeDelta::days(9);
    let line = |(from, number): (&String, i64)| {
        let at = start + chrono::TimeDelta::minutes(number);
        let text = Role::Alice.line(&format!("earlier_{number}"));
        format!("{}\n", serde_json::json!({ "time": at, "from": from, "chat": alice, "text": text }))
    };
    let lines: String = [&alice, &tr!("demo.user"), &alice].into_iter().zip(0..).map(line).collect();
    let path = user.folder().join("earlier.jsonl");
    std::fs::write(&path, lines).map_err(Error::at(&path))?;
    user.import_archives(&[path], &Role::Alice.line("channel"), &mut drop)?;
    Ok(())
}

impl Actor {
    pub(super) fn answer(&self, message: &Message) -> Result<()> {
        let route = message.thread_key().map_or(Route::OutsideThreads, Route::Thread);
        match message.kind {
            Kind::Text => {
                self.take_a_moment()?;
                self.say(&format!("answer_{}", self.count_texts_heard()?.saturating_sub(1) % ANSWERS), route)
            }
            Kind::ThreadCreate => self.service.send_text(&self.user, &tr!("demo.new_thread"), route, None).map(drop),
            Kind::Meeting => self.negotiate(message),
            Kind::Deal => self.serve(message),
            // A reply would reopen a thread that the user has just resolved.
            _ => Ok(()),
        }
    }

    /// Shows that an answer is on its way.
    pub(super) fn take_a_moment(&self) -> Result<()> {
        let status = match self.role {
            Role::Shop => write_status("processing", &tr!("demo.looking_up")),
            _ => write_status("typing_start", ""),
        };
        self.service.send_raw(&self.user, &status)?;
        std::thread::sleep(TIME_TO_ANSWER);
        Ok(())
    }

    /// Counters a first offer with a free slot, and accepts a later one.
    fn negotiate(&self, message: &Message) -> Result<()> {
        let Some(key) = message.meeting.as_ref().and_then(|step| step.meeting) else { return Ok(()) };
        let meeting = self.service.meeting(key)?;
        if meeting.state(chrono::Utc::now()) != State::OurTurn {
            return Ok(());
        }
        let answer = match self.service.suggest_slots(&meeting)?.last() {
            Some(&time) if meeting.round() == 1 => {
                let place = meeting.place().unwrap_or_default().to_owned();
                let minutes = meeting.offer().minutes();
                Answer::Counter(Offer { time, place, notes: tr!("demo.counter"), minutes })
            }
            _ => Answer::Accept { notes: tr!("demo.accept") },
        };
        self.service.answer_meeting(key, &answer, true)?;
        Ok(())
    }

    fn count_texts_heard(&self) -> Result<usize> {
        let mut count = 0;
        self.service.history(&self.user, None, &mut |messages| {
            count += messages
                .iter()
                .filter(|it| it.kind == Kind::Text && it.direction == crate::chat::Direction::In)
                .count();
            Ok(())
        })?;
        Ok(count)
    }

    pub(super) fn say(&self, line: &str, route: Route) -> Result<()> {
        self.service.send_text(&self.user, &self.role.line(line), route, None)?;
        Ok(())
    }

    fn pass_to(&self, user: &Service) -> Result<()> {
        self.service.exchange_mail()?;
        user.exchange_mail()
    }

    /// A line that the user's agent sends in the opening scene, which gets no scripted answer.
    fn hear_from(&self, user: &Service, line: &str, route: Route) -> Result<()> {
        let peer = self.as_seen_by(user)?;
        user.as_agent(&tr!("demo.agent"), || user.send_text(&peer, &self.role.line(line), route, None))?;
        user.exchange_mail()?;
        self.service.exchange_mail()?;
        self.service.read_mail(&Reader::User, &mut |_| Ok(()))?;
        Ok(())
    }

    fn as_seen_by(&self, user: &Service) -> Result<Person> {
        Ok(user.person_at(&self.service.identity()?.openid))
    }
}
