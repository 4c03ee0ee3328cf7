//! The demo: a profile for the user, and scripted peers that are ordinary clients of the same hub.

mod address_book;
mod agent;
mod group;
mod poll;
mod script;
mod seller;
mod workflows;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use script::{Cast, Role};

use crate::contacts::{NewContact, WhenAlike};
use crate::error::Result;
use crate::messaging::model::Message;
use crate::messaging::{Party, Reader};
use crate::oceanbus::HubUrl;
use crate::profile::{Context, Person, Setup};
use crate::{client, contacts, messaging};

/// The peers answer until this is dropped.
pub struct Demo {
    pub user: Context,
    stopping: Arc<AtomicBool>,
    peers: Vec<(SyncSender<()>, JoinHandle<()>)>,
}

/// One scripted peer, and the user as it knows them.
struct Actor {
    role: Role,
    cx: Context,
    user: Party,
}

impl Demo {
    /// Makes every profile under `folder`, each with a roster of its own, and plays the opening scene.
    pub fn start(folder: &Path, hub: &HubUrl) -> Result<Self> {
        let join = |subfolder: &str, name: String| -> Result<Context> {
            let cx = client::open(folder.join(subfolder), folder.join(subfolder).join("roster.json"), |_, _| {});
            cx.set_up(&Setup { name, hub: hub.clone(), hosting: None, pin: None, invitation: None }, &|_| ())?;
            Ok(cx)
        };
        let user = join("user", tr!("demo.user"))?;
        let cast = Cast::new(|role| {
            let cx = join(role.into(), role.name())?;
            if role.is_saved() {
                introduce(&user, &cx, vec![tr!("demo.scripted")])?;
            }
            Ok(Actor { role, user: introduce(&cx, &user, Vec::new())?.into(), cx })
        })?;
        address_book::add(&user)?;
        workflows::add(&user)?;
        cast.open(&user)?;

        let mut demo = Self { user, stopping: Arc::default(), peers: Vec::new() };
        for actor in cast.into_actors() {
            let (wake, woken) = sync_channel(1);
            let stopping = demo.stopping.clone();
            let waker = wake.clone();
            let Actor { role, cx, user } = actor;
            let cx = cx.detach();
            let thread = std::thread::spawn(move || {
                let actor = Actor { role, cx: cx.attach(), user };
                // A full channel means that a wake-up is already waiting.
                let Ok(_online) = crate::client::go_online(&actor.cx, move |_| _ = waker.try_send(())) else { return };
                while woken.recv().is_ok() && !stopping.load(Ordering::Relaxed) {
                    let mut answer = |messages: &[Message]| {
                        for message in messages {
                            actor.answer(message)?;
                        }
                        Ok(())
                    };
                    // A peer that cannot answer only falls silent; the user's own client reports what is wrong.
                    let _ = messaging::read_mail(&actor.cx, &Reader::User, &mut answer);
                }
            });
            demo.peers.push((wake, thread));
        }
        Ok(demo)
    }
}

impl Drop for Demo {
    fn drop(&mut self) {
        self.stopping.store(true, Ordering::Relaxed);
        for (wake, _) in &self.peers {
            // A full channel wakes the peer just as well.
            let _ = wake.try_send(());
        }
        for (_, thread) in self.peers.drain(..) {
            if thread.join().is_err() {
                tracing::warn!("a demo peer panicked");
            }
        }
    }
}

/// Saves `other` in `owner`'s roster.
fn introduce(owner: &Context, other: &Context, tags: Vec<String>) -> Result<Person> {
    let other = other.identity()?;
    let contact =
        NewContact { name: other.name.clone(), address: Some(other.openid.clone()), tags, notes: String::new() };
    Ok(Person::of(&contacts::add(owner, &contact, &WhenAlike::AddAnyway)?.or_refuse()?))
}
