//! The gateway, through the real `serve`.

pub mod clients;
mod events;
mod guards;
mod methods;
mod methods_automation;
mod methods_files;
mod methods_market;
mod methods_messages;
mod methods_people;
mod methods_polls;
mod methods_protocols;
mod methods_readers;
mod methods_talk;
mod official_client;
mod openclaw;
mod paging;
mod protocol;
mod resuming;
mod tied_tokens;
mod tokens;
mod waiting;

use crate::commands::on_a_mock;
use crate::support::User;
use crate::support::gateway::Served;
use crate::support::mock::Mock;

/// Alice's `serve` with these lines under `[gateway]`, and a token for it.
fn served_with(settings: &str) -> (Mock, User, Served, String) {
    let (mock, user) = on_a_mock();
    std::fs::write(user.data_dir().join("config.toml"), format!("[gateway]\n{settings}\n")).unwrap();
    let token = user.token(&[]);
    let served = user.serve();
    (mock, user, served, token)
}

fn history_of(user: &User) -> rusqlite::Connection {
    rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap()
}

/// Where the token with this id would resume.
fn stored_position(user: &User, token: u32) -> Option<i64> {
    let name = format!("reader:token:{token}");
    history_of(user).query_row("SELECT max(value) FROM facts WHERE name = ?", [name], |row| row.get(0)).unwrap()
}
