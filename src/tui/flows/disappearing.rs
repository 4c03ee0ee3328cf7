//! Choosing how long a conversation's new messages last.

use crate::messaging;
use crate::messaging::Party;
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};

/// In seconds. The first is off.
const USUAL: [u32; 6] = [0, 300, 3_600, 86_400, 604_800, 2_419_200];

pub fn choose(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    let party = open.chat.party.clone();
    let current = open.chat.lifetime;
    let search = move |_: &App, query: &str| {
        let offered = if query.is_empty() {
            // Enter alone changes nothing.
            std::iter::once(current).chain(USUAL.into_iter().filter(|seconds| *seconds != current)).collect()
        } else {
            Vec::from_iter(messaging::parse_lifetime(query).ok())
        };
        offered.into_iter().map(|seconds| pick(&party, seconds, current)).collect()
    };
    app.open(Picker::new(app, tr!("timer.title"), tr!("timer.placeholder"), search).max_rows(7));
}

fn pick(party: &Party, seconds: u32, current: u32) -> Pick {
    let label = if seconds == 0 { tr!("timer.off") } else { messaging::lifetime_in_words(seconds) };
    if seconds == current {
        return Pick::new(label, |_| ()).aside(tr!("timer.current"));
    }
    let party = party.clone();
    Pick::new(label, move |app| app.work(move |cx| messaging::set_lifetime(cx, &party, seconds), |_, _| ()))
}
