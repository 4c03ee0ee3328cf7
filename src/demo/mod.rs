//! The demo: a profile for the user, and scripted peers that are ordinary clients of the same hub.

mod script;
mod seller;
mod workflows;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use crate::chat::Message;
use crate::error::Result;
use crate::service::{HubUrl, NewContact, Person, Reader, Service, Setup, WhenAlike};

use script::{Cast, Role};

/// The peers answer until this is dropped.
pub struct Demo {
    pub user: Service,
    stopping: Arc<AtomicBool>,
    peers: Vec<(SyncSender<()>, JoinHandle<()>)>,
}

/// One scripted peer, and the user as it knows them.
struct Actor {
    role: Role,
    service: Service,
    user: Person,
}

impl Demo {
    /// Makes every profile under `folder`, each with a roster of its own, and plays the opening scene.
    pub fn start(folder: &Path, hub: &HubUrl) -> Result<Self> {
        let join = |subfolder: &str, name: String| -> Result<Service> {
            let service =
                crate::service::open(folder.join(subfolder), folder.join(subfolder).join("roster.json"), |_, _| {});
            service.set_up(&Setup { name, hub: hub.clone(), hosting: None }, &|_| ())?;
            Ok(service)
        };
        let user = join("user", tr!("demo.user"))?;
        let cast = Cast::new(|role| {
            let service = join(role.into(), role.name())?;
            if role.is_saved() {
                introduce(&user, &service, vec![tr!("demo.scripted")])?;
            }
            Ok(Actor { role, user: introduce(&service, &user, Vec::new())?, service })
        })?;
        workflows::add(&user)?;
        cast.open(&user)?;

        let mut demo = Self { user, stopping: Arc::default(), peers: Vec::new() };
        for actor in cast.into_actors() {
            let (wake, woken) = sync_channel(1);
            let stopping = demo.stopping.clone();
            let waker = wake.clone();
            let Actor { role, service, user } = actor;
            let service = service.detach();
            let thread = std::thread::spawn(move || {
                let actor = Actor { role, service: service.attach(), user };
                let Ok(_online) = actor.service.go_online(move || _ = waker.try_send(())) else { return };
                while woken.recv().is_ok() && !stopping.load(Ordering::Relaxed) {
                    let mut answer = |messages: &[Message]| {
                        for it in messages.iter() {
                            actor.answer(it)?;
                        }
                        Ok(())
                    };
                    // A peer that cannot answer only falls silent; the user's own client reports what is wrong.
                    let _ = actor.service.read_mail(&Reader::User, &mut answer);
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
        for (wake, _) in self.peers.iter() {
            let _ = wake.try_send(());
        }
        for (_, thread) in self.peers.drain(..) {
            let _ = thread.join();
        }
    }
}

/// Saves `other` in `owner`'s roster.
fn introduce(owner: &Service, other: &Service, tags: Vec<String>) -> Result<Person> {
    let other = other.identity()?;
    let contact =
        NewContact { name: other.name.clone(), address: Some(other.openid.clone()), tags, notes: String::new() };
    Ok(Person::of(&owner.add_contact(&contact, &WhenAlike::AddAnyway)?.or_refuse()?))
}
