//! What the scripted peers say. Their lines are in `assets/locales/demo.yml`.

use strum::IntoEnumIterator;

use super::{Actor, agent, group};
use crate::api::Caller;
use crate::contacts::{NewContact, WhenAlike};
use crate::directory::Listing;
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::meetings::rules::State;
use crate::meetings::{Answer, Offer};
use crate::messaging::Reader;
use crate::messaging::model::content::write_status;
use crate::messaging::model::{Direction, Kind, Message};
use crate::profile::{Context, Person};
use crate::threads::Route;
use crate::{client, contacts, directory, meetings, messaging, search, threads};

pub(super) const TIME_TO_ANSWER: std::time::Duration = std::time::Duration::from_millis(800);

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
        tr!(match self {
            Self::Guide => key!("demo.guide.name"),
            Self::Wang => key!("demo.wang.name"),
            Self::Alice => key!("demo.alice.name"),
            Self::Stranger => key!("demo.stranger.name"),
            Self::Shop => key!("demo.shop.name"),
            Self::Seller => key!("demo.seller.name"),
        })
    }

    pub fn is_saved(self) -> bool {
        !matches!(self, Self::Stranger | Self::Shop)
    }

    /// What it answers to texts, in turn.
    fn answers(self) -> [Key; 3] {
        match self {
            Self::Guide => [key!("demo.guide.answer_0"), key!("demo.guide.answer_1"), key!("demo.guide.answer_2")],
            Self::Wang => [key!("demo.wang.answer_0"), key!("demo.wang.answer_1"), key!("demo.wang.answer_2")],
            Self::Alice => [key!("demo.alice.answer_0"), key!("demo.alice.answer_1"), key!("demo.alice.answer_2")],
            Self::Stranger => {
                [key!("demo.stranger.answer_0"), key!("demo.stranger.answer_1"), key!("demo.stranger.answer_2")]
            }
            Self::Shop => [key!("demo.shop.answer_0"), key!("demo.shop.answer_1"), key!("demo.shop.answer_2")],
            Self::Seller => [key!("demo.seller.answer_0"), key!("demo.seller.answer_1"), key!("demo.seller.answer_2")],
        }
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
        self.0.iter().find(|actor| actor.role == role).ok_or_else(|| Error::failed(phrase!("error.contact_gone")))
    }

    /// The conversations that are there when the demo opens. They travel through the hub like any others.
    pub fn open(&self, user: &Context) -> Result<()> {
        let listing = Listing::typed(&Role::Shop.name(), &tr!("demo.shop.tags"), &tr!("demo.shop.description"))?;
        directory::publish(&self.actor(Role::Shop)?.cx, &listing)?;
        self.actor(Role::Seller)?.post_listing()?;

        let stranger = self.actor(Role::Stranger)?;
        stranger.say(key!("demo.stranger.greeting"), Route::OutsideThreads)?;
        stranger.say(key!("demo.stranger.opening"), Route::OutsideThreads)?;
        stranger.deliver_to(user)?;

        let alice = self.actor(Role::Alice)?;
        alice.say(key!("demo.alice.code"), Route::OutsideThreads)?;
        alice.say(key!("demo.alice.opening"), Route::OutsideThreads)?;
        import_earlier_talk(user)?;
        alice.say(key!("demo.alice.continuation"), Route::OutsideThreads)?;
        let plan = meetings::Plan::at("next Thursday 7pm", &tr!("demo.alice.place"));
        let plan = meetings::Plan { wishes: tr!("demo.alice.offer"), ..plan };
        let offer = meetings::draft_offer(&alice.cx, &plan, meetings::Occasion::New)?;
        meetings::propose(&alice.cx, &alice.cx.person_at(&user.identity()?.openid), &offer, false)?;
        alice.deliver_to(user)?;

        // An address book's usual clutter, for the merge dialog.
        contacts::add(
            user,
            &NewContact::typed("Alice Chan", "", &tr!("demo.scripted"), &tr!("demo.alice.note"))?,
            &WhenAlike::AddAnyway,
        )?;

        let wang = self.actor(Role::Wang)?;
        wang.say(key!("demo.wang.opening"), Route::OutsideThreads)?;
        let (settled, _) = threads::create(&wang.cx, &wang.user, &tr!("demo.wang.settled_subject"), "")?;
        wang.say(key!("demo.wang.settled"), Route::LatestThread)?;
        threads::set_resolved(&wang.cx, settled.key, true)?;
        threads::create(&wang.cx, &wang.user, &tr!("demo.wang.subject"), &tr!("demo.wang.payload"))?;
        wang.deliver_to(user)?;
        wang.hear_from(user, key!("demo.wang.question"), Route::LatestThread)?;
        messaging::history(user, &wang.as_seen_by(user)?.into(), None, &mut |messages| {
            let seen: Vec<_> = messages.iter().map(|message| (message.topic, message.position)).collect();
            client::mark_seen(user, &wang.as_seen_by(user)?.into(), &seen)
        })?;
        wang.say(key!("demo.wang.reply"), Route::LatestThread)?;
        wang.deliver_to(user)?;

        group::open(user, wang, alice)?;
        agent::open(user, &wang.cx.identity()?.openid, &self.actor(Role::Shop)?.cx.identity()?.openid)?;

        let guide = self.actor(Role::Guide)?;
        for line in [key!("demo.guide.opening"), key!("demo.guide.tour")] {
            guide.say(line, Route::OutsideThreads)?;
        }
        guide.deliver_to(user)
    }
}

/// What the user and Alice said elsewhere last week, for her message that takes it up.
fn import_earlier_talk(user: &Context) -> Result<()> {
    let alice = Role::Alice.name();
    let start = chrono::Utc::now() - chrono::TimeDelta::days(9);
    let line = |((from, key), number): ((&String, Key), i64)| {
        let at = start + chrono::TimeDelta::minutes(number);
        let text = tr!(key);
        format!("{}\n", serde_json::json!({ "time": at, "from": from, "chat": alice, "text": text }))
    };
    let visitor = tr!("demo.user");
    let talk = [
        (&alice, key!("demo.alice.earlier_0")),
        (&visitor, key!("demo.alice.earlier_1")),
        (&alice, key!("demo.alice.earlier_2")),
    ];
    let lines: String = talk.into_iter().zip(0..).map(line).collect();
    let path = user.folder().join("earlier.jsonl");
    std::fs::write(&path, lines).map_err(Error::at(&path))?;
    search::import_archives(user, &[path], &tr!("demo.alice.channel"), &Default::default(), &mut drop)?;
    Ok(())
}

impl Actor {
    pub(super) fn answer(&self, message: &Message) -> Result<()> {
        if message.conversation.group().is_some() {
            return self.answer_in_group(message);
        }
        let route = message.topic.map_or(Route::OutsideThreads, Route::Thread);
        match message.kind {
            Kind::TEXT => {
                self.show_typing()?;
                let answers = self.role.answers();
                self.say(answers[self.count_texts_heard()?.saturating_sub(1) % answers.len()], route)
            }
            Kind::THREAD_CREATE => {
                threads::send_text(&self.cx, &self.user, &tr!("demo.new_thread"), route)?;
                Ok(())
            }
            Kind::MEETING => self.negotiate(message),
            Kind::DEAL => self.serve(message),
            // A reply would reopen a thread that the user has just resolved.
            _ => Ok(()),
        }
    }

    /// Shows that an answer is on its way.
    pub(super) fn show_typing(&self) -> Result<()> {
        let status = match self.role {
            Role::Shop => write_status("processing", &tr!("demo.looking_up")),
            _ => write_status("typing_start", ""),
        };
        messaging::send_raw(&self.cx, &self.user, &status)?;
        std::thread::sleep(TIME_TO_ANSWER);
        Ok(())
    }

    /// Counters a first offer with a free slot, and accepts a later one or a move.
    fn negotiate(&self, message: &Message) -> Result<()> {
        let Some(key) = meetings::move_of(message).and_then(|step| step.meeting) else { return Ok(()) };
        let meeting = meetings::get(&self.cx, key)?;
        if meeting.state(chrono::Utc::now()) != State::OurTurn {
            return Ok(());
        }
        let answer = match meetings::suggest_slots(&self.cx, &meeting)?.last() {
            Some(&time) if meeting.round() == 1 && meeting.moved_from.is_none() => {
                let place = meeting.place().unwrap_or_default().to_owned();
                let minutes = meeting.offer().minutes();
                let title = meeting.title().unwrap_or_default().to_owned();
                Answer::Counter(Offer { title, time, place, notes: tr!("demo.counter"), minutes })
            }
            _ => Answer::Accept { notes: tr!("demo.accept") },
        };
        meetings::answer(&self.cx, key, &answer, true)?;
        Ok(())
    }

    fn count_texts_heard(&self) -> Result<usize> {
        let mut count = 0;
        messaging::history(&self.cx, &self.user, None, &mut |messages| {
            count += messages.iter().filter(|it| it.kind == Kind::TEXT && it.direction() == Direction::In).count();
            Ok(())
        })?;
        Ok(count)
    }

    pub(super) fn say(&self, line: Key, route: Route) -> Result<()> {
        threads::send_text(&self.cx, &self.user, &tr!(line), route)?;
        Ok(())
    }

    fn deliver_to(&self, user: &Context) -> Result<()> {
        messaging::exchange_mail(&self.cx)?;
        messaging::exchange_mail(user)
    }

    /// A line that the user's agent sends in the opening scene, which gets no scripted answer.
    fn hear_from(&self, user: &Context, line: Key, route: Route) -> Result<()> {
        let peer = self.as_seen_by(user)?;
        threads::send_text(&user.acting_as(Caller::named(&tr!("demo.agent"))), &peer, &tr!(line), route)?;
        messaging::exchange_mail(user)?;
        messaging::exchange_mail(&self.cx)?;
        messaging::read_mail(&self.cx, &Reader::User, &mut |_| Ok(()))?;
        Ok(())
    }

    pub(super) fn as_seen_by(&self, user: &Context) -> Result<Person> {
        Ok(user.person_at(&self.cx.identity()?.openid))
    }
}
