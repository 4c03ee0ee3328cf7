//! Ocean Chat, a terminal chat client for OceanBus.
//!
//! The stable interfaces are the commands and their JSON. The library exposes only [`run`];
//! `docs/architecture.md` describes the inside.

#[macro_use]
mod i18n;

mod agents;
mod api;
mod cli;
mod client;
mod contacts;
mod demo;
mod directory;
mod error;
mod files;
mod formats;
mod gateway;
mod groups;
mod hub;
mod language;
mod logging;
mod market;
mod mcp;
mod meetings;
mod messaging;
mod oceanbus;
mod ops;
mod private_file;
mod profile;
mod random;
mod search;
mod suspend;
mod text;
mod threads;
mod time;
#[cfg(test)]
mod toy;
mod tui;
mod workflows;

/// Runs the program with this process's arguments and returns its exit code.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// The commands with their help, from which the manual pages are made.
pub fn commands() -> clap::Command {
    cli::commands()
}
