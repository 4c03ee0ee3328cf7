//! tui

mod field;
mod painter;
mod terminal;
