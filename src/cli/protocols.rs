//! `protocol`: the claims on other agents' protocols.

use super::Cli;
use crate::error::Result;
use crate::messaging::claims::ops::{Claim, ProtocolsClaim, ProtocolsList, ProtocolsRelease};
use crate::ops::Limit;

#[derive(clap::Subcommand)]
pub enum ProtocolAction {
    Claim { protocol: String },
    List,
    Release { protocol: String },
}

impl Cli {
    pub(super) fn protocol(&self, action: ProtocolAction) -> Result<()> {
        self.cx.identity()?;
        match action {
            ProtocolAction::Claim { protocol } => {
                self.answer(ProtocolsClaim { protocol }, |claim| vec![tr!("claims.claimed", name = claim.protocol)])
            }
            ProtocolAction::List => {
                let claims = self.perform(ProtocolsList { offset: None, limit: Some(Limit::All) })?.items;
                let row = |claim: &Claim| vec![claim.protocol.clone(), claim.agent.clone()];
                self.console.list(&claims, |claim| claim, row, &tr!("claims.none"))
            }
            ProtocolAction::Release { protocol } => self.answer(ProtocolsRelease { protocol }, |done| {
                let line = |claim: &Claim| tr!("claims.released", name = claim.protocol, agent = claim.agent);
                done.released.iter().map(line).collect()
            }),
        }
    }
}
