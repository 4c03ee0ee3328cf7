//! Whatever arrives meanwhile, a line typed into the compose box is sent whole to the person named in its title, and
//! changes nothing else.
//!
//! The typist knows only what the frames show. The seed decides what arrives, how long each pause is, and how late
//! each piece of work is answered.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use fastrand::Rng;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

use super::SEED;
use crate::client::Chat;
use crate::contacts::{NewContact, WhenAlike};
use crate::hub::{Hub, Options};
use crate::market::NewListing;
use crate::market::rules::{Currency, Delivery, Listing, ListingKind, Price, usual_terms};
use crate::meetings::Answer;
use crate::messaging::model::Message;
use crate::messaging::{Deletion, Reader};
use crate::oceanbus::{HubUrl, OpenId};
use crate::profile::roster::Contact;
use crate::profile::{Context, Person, Setup};
use crate::threads::Route;
use crate::tui::app::{App, Now};
use crate::tui::canvas::Canvas;
use crate::tui::effect::{Effect, Input, Job};
use crate::tui::keymap::Keymap;
use crate::tui::terminal::TerminalEvent;
use crate::tui::theme::{Depth, Theme};
use crate::tui::view::View;
use crate::tui::{Launch, frame};
use crate::{client, contacts, groups, market, meetings, messaging, text, threads};

const SEEDS: u64 = 4;
const LINES_PER_SEED: usize = 10;
const SIZE: Rect = Rect::new(0, 0, 100, 36);

/// Each writes from two addresses, which start as two contacts.
const PEOPLE: [&str; 3] = ["Bob", "Carol", "老王"];
/// Between them they start with every letter that a dialog or a pane has a use for.
const WORDS: &[&str] = &[
    "ok", "yes", "no", "maybe", "sure", "later", "all", "is", "busy", "call", "xo", "done", "else", "right", "kk",
    "jam", "Go", "pay", "好的", "ｍ", "?", "👍",
];

/// Someone else's client.
struct Peer {
    cx: Context,
    address: OpenId,
    user: Person,
    /// Which of [`PEOPLE`] this is, unless it is a stranger.
    name: Option<&'static str>,
}

struct World {
    app: App,
    user: Context,
    /// The user's profile, as a command or another program holds it.
    elsewhere: Context,
    roster: PathBuf,
    listing: Listing,
    peers: Vec<Peer>,
    work: VecDeque<Job>,
    background: Vec<Job>,
    random: Rng,
    now: Now,
    /// The profile as the latest arrival left it.
    expected: String,
    /// Which dialogs a key has met.
    met: BTreeSet<&'static str>,
}

fn register(folder: &Path, name: &str, hub: &HubUrl) -> Context {
    let cx = client::open(folder.to_owned(), folder.join("roster.json"), |_, _| {});
    cx.set_up(&Setup { name: name.into(), hub: hub.clone(), hosting: None, pin: None, invitation: None }, &|_| ())
        .unwrap();
    cx
}

fn save(user: &Context, name: &str, address: &str) -> Person {
    let contact = NewContact::typed(name, address, "", "").unwrap();
    Person::of(&contacts::add(user, &contact, &WhenAlike::AddAnyway).unwrap().or_refuse().unwrap())
}

fn list_a_bike(user: &Context) -> Listing {
    let listing = NewListing {
        kind: ListingKind::Offer,
        title: "Bike".into(),
        description: "Red".into(),
        price: Price::from_cents(90_000).unwrap().into(),
        currency: Currency::default(),
        delivery: vec![Delivery::Mail],
        region: None,
        quantity: None,
        conditions: Vec::new(),
    };
    let listing = market::draft_listing(user, listing).unwrap();
    market::post_listing(user, &listing).unwrap();
    listing
}

impl Peer {
    /// What has come from the user since this was last asked.
    fn mail(&self) -> Vec<String> {
        messaging::exchange_mail(&self.cx).unwrap();
        let mut texts = Vec::new();
        let mut keep = |messages: &[Message]| {
            texts.extend(messages.iter().map(|message| message.summary()));
            Ok(())
        };
        messaging::read_mail(&self.cx, &Reader::User, &mut keep).unwrap();
        texts
    }
}

impl World {
    fn new(folder: &Path, hub: &HubUrl, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let user = register(&folder.join("user"), "Me", hub);
        let identity = user.identity().unwrap();
        let mut peers = Vec::new();
        for (index, name) in PEOPLE.iter().flat_map(|name| [Some(*name); 2]).chain([None]).enumerate() {
            let cx = register(&folder.join(index.to_string()), "Peer", hub);
            let address = cx.identity().unwrap().openid.clone();
            if let Some(name) = name {
                let person = save(&user, &format!("{name} {}", ["at home", "(work)"][index % 2]), address.as_str());
                if random.bool() {
                    threads::send_text(&user, &person, "hello", Route::OutsideThreads).unwrap();
                }
            }
            peers.push(Peer { user: save(&cx, "Me", identity.openid.as_str()), cx, address, name });
        }
        let listing = list_a_bike(&user);
        messaging::exchange_mail(&user).unwrap();
        for peer in &peers {
            peer.mail();
        }

        let now = Now { instant: Instant::now(), local: chrono::Local::now() };
        let theme = Theme::of(user.settings(), Depth::Full).0;
        let mut world = Self {
            app: App::new(
                identity,
                Launch::default(),
                theme,
                Keymap::load(),
                SIZE,
                now,
                messaging::last_event(&user).unwrap(),
            ),
            elsewhere: user.clone(),
            user,
            roster: folder.join("user/roster.json"),
            listing,
            peers,
            work: VecDeque::new(),
            background: Vec::new(),
            random,
            now,
            expected: String::new(),
            met: BTreeSet::new(),
        };
        world.expected = world.profile();
        world.rest();
        world
    }

    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.app.update(input, self.now) {
                match effect {
                    Effect::Read(job) => inputs.push_back(Input::Done(job(&self.user))),
                    Effect::Work(job) => self.work.push_back(job),
                    Effect::Background(job) => self.background.push(job),
                    _ => {}
                }
            }
        }
    }

    /// The worker keeps its order, and the other threads keep none. Returns whether there was anything to answer.
    fn answer_one(&mut self) -> bool {
        let job = if self.background.is_empty() || (!self.work.is_empty() && self.random.bool()) {
            self.work.pop_front()
        } else {
            Some(self.background.swap_remove(self.random.usize(..self.background.len())))
        };
        let Some(job) = job else { return false };
        let then = job(&self.user);
        self.feed(Input::Done(then));
        true
    }

    fn pass(&mut self, milliseconds: u64) {
        let time = Duration::from_millis(milliseconds);
        self.now = Now { instant: self.now.instant + time, local: self.now.local + time };
        self.feed(Input::Tick);
    }

    /// Lets all work and every key that waits for it go through.
    fn rest(&mut self) {
        self.pass(300);
        while self.answer_one() || !self.app.queued_input.is_empty() {
            self.feed(Input::Tick);
        }
    }

    fn frame(&self) -> String {
        let mut buffer = Buffer::empty(SIZE);
        Canvas::paint(&mut buffer, &self.app.theme, |canvas| frame::draw(canvas, &self.app));
        let mut frame = String::new();
        for y in 0..SIZE.height {
            let mut x = 0;
            while x < SIZE.width {
                let symbol = buffer[(x, y)].symbol();
                frame.push_str(symbol);
                x += text::width(symbol).max(1) as u16;
            }
            frame.push('\n');
        }
        frame
    }

    /// Whom the compose box's title names, by their name or by the start of an address.
    fn named_in_title(&self) -> &'static str {
        let frame = self.frame();
        let is_named = |peer: &&Peer| {
            let names = peer.name.map(String::from).into_iter().chain([peer.address.short()]);
            names.into_iter().any(|name| frame.contains(&format!("╭ {}", tr!("compose.to", name = name))))
        };
        self.peers.iter().find(is_named).and_then(|peer| peer.name).unwrap_or_else(|| panic!("no title in\n{frame}"))
    }

    /// All that a stray key could change without sending anything.
    fn profile(&self) -> String {
        let mut people = BTreeSet::new();
        for chat in client::chats(&self.user).unwrap() {
            let contact = chat.party.contact().map(|it| (&it.name, &it.aliases, &it.distinct_from));
            let addresses: Vec<_> = chat.party.addresses().iter().map(OpenId::short).collect();
            let is_answered = chat.party.group().is_some_and(|group| group.is_accepted || group.has_left());
            let marks = [chat.blocked, chat.muted, chat.pinned, chat.ignored, is_answered];
            // The line itself lists someone who was removed before their first message.
            if contact.is_some() || marks.contains(&true) {
                people.insert(format!("{contact:?} {addresses:?} {marks:?}"));
            }
        }
        let names: Vec<_> = contacts::pending_names(&self.user).unwrap().into_iter().map(|it| it.name).collect();
        format!("{people:#?} {names:?}")
    }

    fn write_from(&mut self, index: usize, kind: u8) {
        let Peer { cx, user, .. } = &self.peers[index];
        let thread = threads::list_with(cx, &user.into()).unwrap().pop();
        let open_offer = meetings::list(cx).unwrap().into_iter().find(|it| it.state(chrono::Utc::now()).is_open());
        match (kind, thread, open_offer) {
            (0, ..) => drop(threads::send_text(cx, user, "are you there?", Route::LatestThread).unwrap()),
            (1, Some(thread), _) => drop(threads::set_resolved(cx, thread.key, thread.is_active()).unwrap()),
            (1, None, _) => drop(threads::create(cx, &user.into(), "Plans", "").unwrap()),
            // An offer out of turn is refused by their own client.
            (2, ..) => drop(market::make_offer(cx, &self.listing, usual_terms(&self.listing), Vec::new())),
            (_, _, Some(meeting)) => {
                meetings::answer(cx, meeting.key, &Answer::Withdraw { notes: String::new() }, true).unwrap();
            }
            _ => {
                let offer = meetings::draft_offer(
                    cx,
                    &meetings::Plan::at("tomorrow noon", "Blue Door"),
                    meetings::Occasion::New,
                )
                .unwrap();
                meetings::propose(cx, user, &offer, true).unwrap();
            }
        }
        messaging::exchange_mail(cx).unwrap();
        messaging::exchange_mail(&self.user).unwrap();
    }

    fn revise_from(&mut self, index: usize) {
        let Peer { cx, user, .. } = &self.peers[index];
        let message = threads::send_text(cx, user, "a typo", Route::LatestThread).unwrap();
        messaging::exchange_mail(cx).unwrap();
        messaging::react(cx, message.position, "🎉", true).unwrap();
        messaging::delete(cx, message.position, Deletion::ForEveryone).unwrap();
        messaging::exchange_mail(cx).unwrap();
        messaging::exchange_mail(&self.user).unwrap();
    }

    fn add_to_a_strangers_group(&mut self) {
        let Peer { cx, user, .. } = self.peers.last().unwrap();
        groups::create(cx, "Club", std::slice::from_ref(user)).unwrap();
        messaging::exchange_mail(cx).unwrap();
        messaging::exchange_mail(&self.user).unwrap();
    }

    fn change_contact(&mut self, index: usize, kind: u8) {
        let Peer { address, name: Some(name), .. } = &self.peers[index] else { return };
        let other = self.elsewhere.person_at(&self.peers[index ^ 1].address).contact;
        let Some(contact) = self.elsewhere.person_at(address).contact else {
            save(&self.elsewhere, &format!("{name} again"), address.as_str());
            return;
        };
        match (kind, other) {
            (0, _) => drop(contacts::remove(&self.elsewhere, &contact.id).unwrap()),
            (1, Some(other)) if other.id != contact.id => {
                drop(contacts::merge(&self.elsewhere, &other.id, &contact.id).unwrap())
            }
            (2, _) => drop(save(&self.elsewhere, &contact.name, "")),
            _ => {
                let change = |contact: &mut Contact| {
                    contact.name.push('.');
                    contact.open_ids.reverse();
                    Ok(())
                };
                contacts::edit(&self.elsewhere, &contact.id, change).unwrap();
            }
        }
    }

    fn suggest_a_name(&mut self) {
        let mut roster: Value = serde_json::from_slice(&std::fs::read(&self.roster).unwrap()).unwrap();
        let name = format!("Kevin{}", self.random.u16(..));
        roster["autoDiscovery"]["pending"] = json!([{ "id": "auto", "name": name, "mentionCount": 3, "contexts": [] }]);
        std::fs::write(&self.roster, roster.to_string()).unwrap();
    }

    /// Half of what arrives is about the person being written to.
    fn arrive(&mut self, writing_to: &str) {
        assert_eq!(self.profile(), self.expected, "{}", self.frame());
        let theirs = self.peers.iter().position(|peer| peer.name == Some(writing_to)).unwrap();
        let index =
            if self.random.bool() { theirs + self.random.usize(..2) } else { self.random.usize(..self.peers.len()) };
        match self.random.u8(..13) {
            kind @ 0..5 => self.write_from(index, kind),
            kind @ 5..9 => self.change_contact(index, kind - 5),
            9 => self.write_from(self.peers.len() - 1, 0),
            10 => self.revise_from(index),
            11 => self.add_to_a_strangers_group(),
            _ => self.suggest_a_name(),
        }
        self.expected = self.profile();
        self.feed(Input::Changed);
    }

    fn pause(&mut self, writing_to: &str, most_arrivals: usize) {
        for _ in 0..self.random.usize(..=most_arrivals) {
            self.arrive(writing_to);
        }
        for _ in 0..3 {
            let milliseconds = self.random.choice([0, 40, 900, 4_000]).unwrap();
            self.pass(milliseconds);
            for _ in 0..self.random.usize(..8) {
                self.answer_one();
            }
        }
    }

    fn give(&mut self, event: TerminalEvent) {
        let frame = self.frame();
        let titles = [
            ("offer", tr!("offer.final")),
            ("merge", tr!("merge.title")),
            ("name", tr!("names.title")),
            ("request", tr!("requests.link")),
            ("group", tr!("group_request.title")),
            ("deal", tr!("deal_step.rounds")),
        ];
        self.met.extend(titles.into_iter().filter(|(_, words)| frame.contains(words)).map(|(kind, _)| kind));
        self.feed(Input::Terminal(event));
    }

    fn press(&mut self, code: KeyCode) {
        self.give(TerminalEvent::Key(KeyEvent::from(code)));
    }

    fn write_a_line(&mut self) {
        let reachable = |chat: &Chat| chat.party.contact().is_some() && !chat.party.addresses().is_empty();
        let contacts: Vec<_> = client::chats(&self.user).unwrap().into_iter().filter(reachable).collect();
        if let Some(chat) = self.random.choice(contacts) {
            self.feed(Input::Done(Box::new(move |app| app.open_chat(&chat.party))));
        }
        let to = self.named_in_title();
        self.pause(to, 3);

        let words: Vec<_> = (0..self.random.usize(1..4)).map(|_| *self.random.choice(WORDS).unwrap()).collect();
        let line = words.join(" ");
        let mut thread = None;
        for piece in line.split_inclusive(' ') {
            if self.random.u8(..5) == 0 {
                self.give(TerminalEvent::Paste(piece.to_owned()));
            } else {
                for letter in piece.chars() {
                    self.press(KeyCode::Char(letter));
                }
            }
            self.pause(to, 1);
            assert_eq!(self.named_in_title(), to, "while typing {line:?}\n{}", self.frame());
            // Only the loss of its address takes a line out of its thread, and then it is previewed.
            if let Some(open) = self.app.chats.open.as_ref().filter(|it| !it.compose.is_empty() && !it.is_redirected) {
                assert_eq!(*thread.get_or_insert(open.target), open.target, "{}", self.frame());
            }
        }
        self.press(KeyCode::Enter);
        self.rest();
        // A first message is previewed.
        while self.frame().contains(&tr!("compose.preview")) {
            self.pause(to, 1);
            self.press(KeyCode::Enter);
            self.rest();
        }

        messaging::exchange_mail(&self.user).unwrap();
        let mut received = Vec::new();
        for peer in &self.peers {
            received.extend(peer.mail().into_iter().map(|text| (peer.name, text)));
        }
        assert_eq!(received, [(Some(to), line)], "{}", self.frame());
        assert_eq!(self.profile(), self.expected, "{}", self.frame());
        assert!(self.app.view == View::Chats && self.app.draft_is_empty(), "{}", self.frame());
    }
}

#[test]
fn whatever_arrives_a_line_goes_whole_to_the_person_in_the_title_and_changes_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    let first: u64 = std::env::var(SEED).map_or(1, |seed| seed.parse().unwrap());
    let mut met = BTreeSet::new();
    for seed in first..first + SEEDS {
        println!("{SEED}={seed}");
        let folder = home.path().join(seed.to_string());
        let listen = (std::net::Ipv4Addr::LOCALHOST, 0).into();
        let hub = Hub::start(Options { difficulty: Some(0), ..Options::new(folder.join("hub"), listen) }).unwrap();
        let mut world = World::new(&folder, &HubUrl::parse(&hub.base_url()).unwrap(), seed);
        for _ in 0..LINES_PER_SEED {
            world.write_a_line();
        }
        met.extend(world.met);
    }
    println!("typed under {met:?}");
    assert!(met.len() >= 3, "keys met too few of the dialogs that open by themselves: {met:?}");
}
