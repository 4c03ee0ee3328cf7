//! Ocean Chat, a terminal chat client for OceanBus.
//!
//! The stable interfaces are the commands and their JSON. The library exposes only [`run`];
//! `docs/architecture.md` describes the inside.

#[macro_use]
mod i18n;

mod address_book;
mod archive;
mod bus;
mod calendar;
mod chat;
mod cli;
mod demo;
mod error;
mod gateway;
mod hub;
mod logging;
mod market;
mod meeting;
mod names;
mod private_file;
mod recall;
mod roster;
mod service;
mod store;
mod suspend;
mod text;
mod tui;
mod when;
mod wire;
mod workflow;

/// Runs the program with this process's arguments and returns its exit code.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
