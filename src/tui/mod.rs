//! tui

mod field;
mod painter;
mod terminal;

use crate::{error::Result, service::*};
#[derive(Default)]
pub struct Launch {
    pub warnings: Vec<String>,
    pub is_new: bool,
    pub is_demo: bool,
}
pub enum Server {
    Public,
    At(HubUrl),
    Here { for_the_network: bool },
}
pub enum Welcomed {
    SetUp,
    Demo,
    Quit,
}
pub struct Screen;
impl Screen {
    pub fn open(_: &Settings) -> Result<Self> {
        Ok(Self)
    }
    pub fn welcome<J: FnOnce(&dyn Fn(f64)) -> Result<()> + Send + 'static>(
        &mut self,
        _: Option<String>,
        _: impl Fn(String, Server) -> J,
    ) -> Result<Welcomed> {
        Ok(Welcomed::Quit)
    }
    pub fn chat(self, _: &Service, _: Launch) -> Result<()> {
        Ok(())
    }
}
