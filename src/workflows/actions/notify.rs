//! The built-in action `notify`.

use serde::Serialize;

use super::{Action, Step};
use crate::api::Notification;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
use crate::text;
use crate::workflows::rules::inputs;

const LONGEST_CELLS: usize = 2_000;

#[derive(Serialize)]
pub struct Notified {
    text: String,
}

impl Action for inputs::Notify {
    type Output = Notified;

    fn run(self, cx: &Context, _: &Step) -> Result<Notified> {
        let text = text::cut(self.text.required("text")?.trim(), LONGEST_CELLS).into_owned();
        let notification = Notification { text: text.clone(), workflow: cx.caller.name.clone() };
        cx.write(|db| db.log(Event::Notified(notification)))?;
        Ok(Notified { text })
    }
}
