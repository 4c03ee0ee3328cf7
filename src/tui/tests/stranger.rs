//! What someone else does to the monkey's screen.

use fastrand::Rng;

use crate::error::Result;
use crate::files::{self, Source};
use crate::messaging::{Deletion, Party};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::threads::{Outgoing, Route};
use crate::{groups, messaging, threads};

/// One move, alone or in a group. It fails for blank text, and once the monkey has blocked them or left.
pub fn act(cx: &Context, user: &OpenId, text: &str, name: &str, random: &mut Rng) -> Result<()> {
    let person = cx.person_at(user);
    let group = groups::list(cx)?.pop().filter(|_| random.bool());
    let party = group.clone().map_or_else(|| Party::from(&person), Party::from);
    let latest = messaging::history_before(cx, &party, i64::MAX, 1)?.pop().map(|message| message.position);
    let outgoing = Outgoing { text, sender_name: Some(name), ..Outgoing::default() };
    match (random.u8(..12), latest, group) {
        (0, ..) => threads::create(cx, &party, text, "").map(drop),
        (1, ..) => threads::send_text(cx, party, text, Route::LatestThread).map(drop),
        (2, reply_to, _) => threads::send(cx, &party, Outgoing { reply_to, ..outgoing }).map(drop),
        (3, Some(latest), _) => messaging::edit(cx, latest, text).map(drop),
        (4, Some(latest), _) => messaging::delete(cx, latest, Deletion::ForEveryone).map(drop),
        (5, Some(latest), _) => messaging::react(cx, latest, "👨‍👩‍👧", true).map(drop),
        (6, ..) => {
            files::attach(cx, &party, Source::Bytes { name: name.into(), bytes: text.into() }, outgoing).map(drop)
        }
        (7 | 8, _, None) => groups::create(cx, name, &[person]).map(drop),
        (7, _, Some(group)) => groups::rename(cx, &group.id, name).map(drop),
        (8, _, Some(group)) => groups::remove(cx, &group.id, std::slice::from_ref(user)).map(drop),
        _ => threads::send(cx, &party, outgoing).map(drop),
    }
}
