//! The operations on groups. A change returns once it is stored, and reaches the members from the outbox.

use schemars::JsonSchema;
use serde::Deserialize;

use super::asking::{addresses_of, to_change};
use super::view;
use crate::api::Grant;
use crate::api::GroupView;
use crate::contacts::ops::invitations::Invitation;
use crate::error::Result;
use crate::messaging::model::Group;
use crate::oceanbus::OpenId;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::{Context, Person};
use crate::{contacts, groups};
use serde_json::json;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<GroupsList>(),
        entry::<GroupsGet>(),
        entry::<GroupsCreate>(),
        entry::<GroupsAdd>(),
        entry::<GroupsRemove>(),
        entry::<GroupsRename>(),
        entry::<GroupsSetAdmin>(),
        entry::<GroupsLeave>(),
        entry::<GroupsAccept>(),
        entry::<GroupsInvite>(),
    ]
}

/// Lists the user's groups, oldest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsList {
    /// Lists the strangers' groups that wait for an answer instead.
    pub requests: Option<bool>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for GroupsList {
    const NAME: &str = "groups.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<GroupView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        if self.requests == Some(true) {
            return Page::of(&groups::requests(cx)?, self.offset, self.limit, |group| view(cx, group));
        }
        Page::read(self.offset, self.limit, |range| super::lookup::page(cx, range), |group| view(cx, &group))
    }
}

/// Gives a group with its members.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsGet {
    /// The group's name or id.
    pub group: String,
}

impl Operation for GroupsGet {
    const NAME: &str = "groups.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        view(cx, &cx.group(&self.group)?)
    }
}

/// Makes a group, with the user as its creator.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsCreate {
    /// At most 100 characters, and no contact's name.
    pub name: String,
    /// For each a name, alias, `id:ID` or OpenID. Each needs a key.
    pub who: Vec<String>,
}

impl Operation for GroupsCreate {
    const NAME: &str = "groups.create";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        view(cx, &groups::create(cx, &self.name, &people(cx, &self.who)?)?)
    }
}

/// Adds members, who see nothing from before. They read all that follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsAdd {
    /// The group's name or id.
    pub group: String,
    /// For each a name, alias, `id:ID` or OpenID. Each needs a key.
    pub who: Vec<String>,
}

impl Operation for GroupsAdd {
    const NAME: &str = "groups.add";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        let people = people(cx, &self.who)?;
        to_change(cx, &group, Self::NAME, key!("approval.add_members"), json!({ "who": addresses_of(&people)? }))?;
        view(cx, &groups::add(cx, &group.id, &people)?)
    }
}

/// Removes members. An admin can be removed only by one who was named before them.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsRemove {
    /// The group's name or id.
    pub group: String,
    /// For each a WHO, or the name that the group has for them.
    pub who: Vec<String>,
}

impl Operation for GroupsRemove {
    const NAME: &str = "groups.remove";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        let members = members(cx, &group, &self.who)?;
        to_change(cx, &group, Self::NAME, key!("approval.remove_members"), json!({ "who": members }))?;
        view(cx, &groups::remove(cx, &group.id, &members)?)
    }
}

/// Renames a group, for all its members.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsRename {
    /// The group's name or id.
    pub group: String,
    /// At most 100 characters, and no contact's name.
    pub name: String,
}

impl Operation for GroupsRename {
    const NAME: &str = "groups.rename";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        to_change(cx, &group, Self::NAME, key!("approval.rename_group"), json!({ "name": self.name }))?;
        view(cx, &groups::rename(cx, &group.id, &self.name)?)
    }
}

/// Makes members admins, or ends that. Only the group's creator can.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsSetAdmin {
    /// The group's name or id.
    pub group: String,
    /// For each a WHO, or the name that the group has for them.
    pub who: Vec<String>,
    pub admin: bool,
}

impl Operation for GroupsSetAdmin {
    const NAME: &str = "groups.setAdmin";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        let members = members(cx, &group, &self.who)?;
        let headline = if self.admin { key!("approval.make_admins") } else { key!("approval.unmake_admins") };
        to_change(cx, &group, Self::NAME, headline, json!({ "who": members, "admin": self.admin }))?;
        view(cx, &groups::set_admin(cx, &group.id, &members, self.admin)?)
    }
}

/// Leaves a group. Its history stays.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsLeave {
    /// The group's name or id.
    pub group: String,
}

impl Operation for GroupsLeave {
    const NAME: &str = "groups.leave";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        to_change(cx, &group, Self::NAME, key!("approval.leave_group"), json!({}))?;
        view(cx, &groups::leave(cx, &group.id)?)
    }
}

/// Takes a stranger's group out of the requests.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsAccept {
    /// The group's name or id.
    pub group: String,
}

impl Operation for GroupsAccept {
    const NAME: &str = "groups.accept";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = GroupView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        to_change(cx, &group, Self::NAME, key!("approval.accept_group"), json!({}))?;
        view(cx, &groups::accept(cx, &group.id)?)
    }
}

/// Gives an invitation that leads into a group. It works for seven days, or until a member is removed.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct GroupsInvite {
    /// The group's name or id.
    pub group: String,
}

impl Operation for GroupsInvite {
    const NAME: &str = "groups.invite";
    const RIGHT: Right = Right::Ask(Grant::Groups);
    const EFFECT: Effect = Effect::Changes;
    type Output = Invitation;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let group = cx.group(&self.group)?;
        to_change(cx, &group, Self::NAME, key!("approval.invite_to_group"), json!({}))?;
        let ticket = groups::ticket(cx, &group.id)?;
        Ok(contacts::invite_into(cx, Some(ticket))?.into())
    }
}

fn people(cx: &Context, names: &[String]) -> Result<Vec<Person>> {
    names.iter().map(|who| cx.who(who)).collect()
}

fn members(cx: &Context, group: &Group, names: &[String]) -> Result<Vec<OpenId>> {
    names.iter().map(|who| groups::member_called(cx, group, who)).collect()
}
