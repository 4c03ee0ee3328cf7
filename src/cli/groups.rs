//! `group`.

use super::Cli;
use crate::api::{GroupView, MemberView};
use crate::error::Result;
use crate::groups::ops::{
    GroupsAccept, GroupsAdd, GroupsCreate, GroupsGet, GroupsInvite, GroupsLeave, GroupsList, GroupsRemove,
    GroupsRename, GroupsSetAdmin,
};
use crate::i18n::Key;
use crate::oceanbus::OpenId;
use crate::ops::{Limit, Operation};
use crate::{messaging, text};

#[derive(clap::Subcommand)]
pub enum GroupAction {
    Create {
        name: String,
        #[arg(required = true)]
        who: Vec<String>,
    },
    Add(Members),
    Remove(Members),
    Rename {
        group: String,
        name: String,
    },
    Admin {
        #[command(flatten)]
        members: Members,
        #[arg(long)]
        remove: bool,
    },
    Leave {
        group: String,
    },
    Accept {
        group: String,
    },
    Invite {
        group: String,
    },
    Show {
        group: String,
    },
    List,
}

#[derive(clap::Args)]
pub struct Members {
    group: String,
    #[arg(required = true)]
    who: Vec<String>,
}

impl Cli {
    pub(super) fn group(&self, action: GroupAction) -> Result<()> {
        self.cx.identity()?;
        match action {
            GroupAction::Create { name, who } => {
                self.change_group(GroupsCreate { name, who: self.exact_people(&who)? }, key!("group.created"))
            }
            GroupAction::Add(Members { group, who }) => {
                self.change_group(GroupsAdd { group, who: self.exact_people(&who)? }, key!("group.has_members"))
            }
            GroupAction::Remove(Members { group, who }) => {
                self.change_group(GroupsRemove { group, who }, key!("group.has_members"))
            }
            GroupAction::Rename { group, name } => {
                self.change_group(GroupsRename { group, name }, key!("group.renamed"))
            }
            GroupAction::Admin { members: Members { group, who }, remove } => {
                self.change_group(GroupsSetAdmin { group, who, admin: !remove }, key!("group.has_admins"))
            }
            GroupAction::Leave { group } => self.change_group(GroupsLeave { group }, key!("group.has_left")),
            GroupAction::Accept { group } => self.accept_group(group),
            GroupAction::Invite { group } => self.print_invitation(GroupsInvite { group }),
            GroupAction::Show { group } => {
                let own_address = self.cx.group(&group)?.own_address;
                self.answer(GroupsGet { group }, |group| described(group, &own_address))
            }
            GroupAction::List => {
                let all = self.perform(GroupsList { requests: None, offset: None, limit: Some(Limit::All) })?;
                let row = |group: &GroupView| vec![group.name.clone(), standing(group), group.id.clone()];
                self.console.list(&all.items, GroupView::clone, row, &tr!("group.none"))
            }
        }
    }

    pub(super) fn accept_group(&self, group: String) -> Result<()> {
        self.change_group(GroupsAccept { group }, key!("group.accepted"))
    }

    /// Each as an exact WHO.
    fn exact_people(&self, names: &[String]) -> Result<Vec<String>> {
        names.iter().map(|who| Ok(self.known_person(who)?.who())).collect()
    }

    /// Prints the group, and waits for the change to go out.
    fn change_group(&self, operation: impl Operation<Output = GroupView>, done: Key) -> Result<()> {
        self.with_server(|| {
            let group = self.perform(operation)?;
            let admins = group.members.iter().filter(|member| member.admin).map(|member| member.name.as_str());
            let admins = admins.collect::<Vec<_>>().join(&tr!("group.comma"));
            let size = tr!("group.size", count = group.members.len());
            let line = tr!(done, name = group.name, size = size, admins = admins);
            let delivered = messaging::deliver_updates(&self.cx);
            self.console.result(|| &group, || [text::inert_line(&line).into_owned()])?;
            delivered
        })
    }
}

fn standing(group: &GroupView) -> String {
    let size = tr!("group.size", count = group.members.len());
    if group.left { tr!("group.size_after_leaving", size = size) } else { size }
}

/// A name that is only a claim has a tilde.
fn described(group: &GroupView, own_address: &OpenId) -> Vec<String> {
    let heading = format!("{} · {} · {}", text::inert_line(&group.name), standing(group), group.id);
    let row = |member: &MemberView| {
        let role = if member.admin { tr!("group.admin") } else { String::new() };
        let mark = if member.contact.is_some() || member.openid == *own_address { "" } else { "~" };
        vec![format!("  {mark}{}", member.name), role, member.openid.to_string()]
    };
    [vec![heading], text::columns(group.members.iter().map(row))].concat()
}
