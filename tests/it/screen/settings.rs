//! `config.toml` as the screen follows it.

use crate::support::term::Key;
use crate::support::{Hub, friends};

#[test]
fn changed_keys_work_and_show_while_mistakes_are_listed() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let text = "theme = 'light'\nthem = 1\n[keys]\npalette = 'ctrl-b'\nquit = []\n[keys.contacts]\nquit = 'q'";
    std::fs::write(alice.data_dir().join("config.toml"), text).unwrap();
    let mut term = alice.screen();
    term.wait_for("config.toml has 2 mistakes");
    term.wait_for("Ctrl-B jump");
    assert!(term.raw_output().contains(";48;"), "the background is painted");

    term.press(Key::Ctrl('b'));
    term.enter("Settings file");
    term.wait_for("config.toml:2: them is not a setting");
    term.wait_for("config.toml:5: this would leave no key");
    term.quit();
}
