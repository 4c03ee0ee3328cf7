//! The Directory tab.

use serde_json::json;

use crate::support::term::Key;
use crate::support::{Hub, User, friends};

#[test]
fn an_entry_is_found_while_typing_and_added() {
    let hub = Hub::start();
    let [alice, shop, cafe] = ["Alice", "Shop", "Cafe"].map(|name| User::on(&hub.url, name));
    cafe.ok(&["publish", "山顶咖啡"]);
    shop.ok(&["publish", "海边火锅店", "--tags", "餐厅", "--description", "看海吃饭"]);
    let mut term = alice.screen();
    term.press(Key::F(4));
    term.wait_for("山顶咖啡");
    term.type_text("火锅");
    term.wait_gone("山顶咖啡");
    term.wait_row(&["海边火锅店", "餐厅"]);
    term.press(Key::Enter);
    term.wait_row(&["Name", "海边火锅店"]);
    term.press(Key::Enter);
    term.wait_for("To 海边火锅店");
    term.press(Key::F(4));
    term.wait_for("saved as 海边火锅店");
}

#[test]
fn i_publish_and_unpublish_while_the_hidden_chat_stays_unread() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.press(Key::F(4));
    term.wait_for("You are not listed");
    wang.ok(&["send", "Alice", "在吗"]);
    term.press(Key::Ctrl('p'));
    term.enter("\tpiano");
    term.wait_row(&["Alice", "piano", "you"]);
    assert_eq!(wang.json(&["discover", "pia"])[0]["openid"], alice.openid);
    term.choose("unpublish");
    term.press_first_button();
    term.wait_for("You are not listed");
    assert_eq!(wang.json(&["discover", "pia"]), json!([]));

    let counts_one = |screen: &str| screen.split_whitespace().skip_while(|word| *word != "Chats").nth(1) == Some("1");
    term.wait_until("the tab counts one unread", counts_one);
    term.press(Key::Esc);
    term.wait_for("To 老王");
    term.wait_until("it is read", |screen| !counts_one(screen));
}
