//! The gateway, through the real `serve`.

mod clients;
mod events;
mod guards;
mod methods;
mod methods_automation;
mod methods_files;
mod methods_market;
mod methods_messages;
mod methods_people;
mod methods_polls;
mod methods_talk;
mod openclaw;
mod protocol;
mod tied_tokens;
mod tokens;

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
