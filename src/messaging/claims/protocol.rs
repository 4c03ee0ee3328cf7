//! What owns the mark on a message of a claimed protocol. It has no rules, so its hooks have nothing to do.

use serde_json::Value;

use crate::api::MessageView;
use crate::error::Result;
use crate::messaging::model::{Kind, Message};
use crate::messaging::protocol::{Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

pub const NAME: &str = "claimed";

pub struct Claimed;

impl Protocol for Claimed {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        None
    }

    fn kinds(&self) -> &'static [Kind] {
        &[]
    }

    fn read(&self, _: &Value) -> Option<Box<dyn Body>> {
        None
    }

    fn summarise(&self, _: &Message) -> Option<String> {
        None
    }

    fn present(&self, _: &Message, _: &mut MessageView) {}

    fn reworded(&self, _: &Message, _: &str) -> Option<String> {
        None
    }

    fn received(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn sent_raw(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn refused(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn retried(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn address_linked(&self, _: &Db, _: &OpenId, _: &[OpenId]) -> Result<()> {
        Ok(())
    }

    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, _: &Context) -> Result<()> {
        Ok(())
    }
}
