//! The demo's group, in which two peers who have never met plan a walk with the user.

use super::Actor;
use super::script::Role;
use crate::error::{Error, Result};
use crate::files::Source;
use crate::messaging::model::{Kind, Message};
use crate::messaging::{Party, Reader};
use crate::profile::Context;
use crate::threads::Outgoing;
use crate::{files, groups, messaging, threads};

const PICTURE: &[u8] = include_bytes!("../../assets/demo/hills.png");

pub fn open(user: &Context, wang: &Actor, alice: &Actor) -> Result<()> {
    let members = [wang.as_seen_by(user)?, alice.as_seen_by(user)?];
    let group = Party::from(groups::create(user, &tr!("demo.group.name"), &members)?);
    let pass_round = |writer: &Context| {
        for cx in [writer, user, &wang.cx, &alice.cx] {
            files::exchange_mail(cx, &|_, _| {})?;
        }
        Ok::<_, Error>(())
    };
    pass_round(user)?;

    alice.open_poll(&group)?;
    pass_round(&alice.cx)?;
    messaging::read_mail(&wang.cx, &Reader::User, &mut |messages| {
        messages.iter().try_for_each(|it| wang.take_part(it))
    })?;
    pass_round(&wang.cx)?;

    let source = Source::Bytes { name: tr!("demo.group.file"), bytes: PICTURE.to_vec() };
    let caption = tr!("demo.group.caption");
    let outgoing = Outgoing { text: &caption, ..Outgoing::default() };
    let picture = files::attach(&wang.cx, &wang.cx.party(&group.who())?, source, outgoing)?;
    pass_round(&wang.cx)?;

    let picture = messaging::find_message(&alice.cx, &picture.id.0)?;
    messaging::react(&alice.cx, picture.position, "😍", true)?;
    alice.reply_in_group(&picture, &tr!("demo.group.plan", user = user.identity()?.name))?;
    pass_round(&alice.cx)?;
    // None of this gets a scripted answer.
    for peer in [wang, alice] {
        messaging::read_mail(&peer.cx, &Reader::User, &mut |_| Ok(()))?;
    }
    Ok(())
}

impl Actor {
    /// Only the user's words are answered, or the peers would talk to each other for ever.
    pub(super) fn answer_in_group(&self, message: &Message) -> Result<()> {
        if message.kind == Kind::POLL {
            return self.take_part(message);
        }
        let is_users = message.correspondent().is_some_and(|author| self.user.addresses().contains(author));
        if !is_users || message.kind != Kind::TEXT || message.is_deleted {
            return Ok(());
        }
        if self.role == Role::Wang {
            self.reply_in_group(message, &tr!("demo.group.answer"))
        } else {
            messaging::react(&self.cx, message.position, "👍", true).map(drop)
        }
    }

    fn reply_in_group(&self, message: &Message, text: &str) -> Result<()> {
        let outgoing = Outgoing { text, reply_to: Some(message.position), ..Outgoing::default() };
        threads::send(&self.cx, &self.cx.party_of(&message.conversation)?, outgoing)?;
        Ok(())
    }
}
