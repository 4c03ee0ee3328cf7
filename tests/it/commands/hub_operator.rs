//! Looking after a hub: letting people in, listing and removing them, and stopping it.

use crate::support::{Hub, User, dead_url, friends};

#[test]
fn a_closed_hub_takes_the_operators_code_and_then_its_members_invitations() {
    let hub = Hub::with_settings("invite_only = true");
    let setup = ["setup", "--hub", &hub.url, "--name", "Alice"];
    let alice = User::new();
    alice.run(&setup).ends(1, "takes only those who are invited");
    alice.run(&[&setup[..], &["--invitation", "abc"]].concat()).ends(2, "40 characters");
    let code = hub.owner.ok(&["hub", "invite"]);
    alice.ok(&[&setup[..], &["--invitation", code.trim()]].concat());

    let invitation = alice.ok(&["invite"]);
    let wang = User::new();
    wang.ok(&["join", &invitation, "--name", "老王"]);
    let members = hub.owner.json(&["hub", "agents"]);
    assert_eq!(members[1]["invited_by"], members[0]["agent_id"]);

    hub.owner.ok(&["hub", "remove", members[1]["agent_id"].as_str().unwrap(), "--yes"]);
    User::new().run(&["join", &invitation, "--name", "老王"]).ends(1, "no longer takes this invitation");
}

#[test]
fn an_agent_is_removed_from_a_running_hub_only_once_that_is_confirmed() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    assert_eq!(hub.owner.ok(&["hub", "agents"]).lines().count(), 2);
    hub.owner.run(&["hub", "remove", "nobody", "--yes"]).ends(2, "hub agents");
    assert_ne!(hub.owner.run(&["hub", "remove", &wang.openid]).code, 0);
    alice.ok(&["send", "老王", "still here?"]);

    hub.owner.ok(&["hub", "remove", &wang.openid, "--yes"]);
    assert_ne!(wang.run(&["check"]).code, 0);
    assert_ne!(alice.run(&["send", "老王", "hello?"]).code, 0);
    assert_eq!(hub.owner.ok(&["hub", "agents"]).lines().count(), 1);
}

#[test]
fn a_command_for_a_hub_that_is_not_there_says_so_and_makes_none() {
    let user = User::new();
    let unreachable = format!("postgres://ann:hunter2@{}/chat", dead_url().split('/').nth(2).unwrap());
    for (command, cause) in [
        (&["hub", "agents"][..], "holds no hub"),
        (&["hub", "invite"], "holds no hub"),
        (&["hub", "migrate"], "--database"),
        (&["hub", "migrate", "--database", &unreachable], "holds no hub"),
        (&["hub", "--database", "chat.db"], "must be a URL"),
        (&["hub", "--database", &unreachable], "cannot use PostgreSQL at 127.0.0.1"),
    ] {
        assert!(!user.run(command).ends(1, cause).stderr.contains("hunter2"));
    }
    assert!(!user.data_dir().join("hub").exists());
}

#[cfg(unix)]
#[test]
fn a_request_that_is_under_way_at_the_stop_signal_is_answered() {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use crate::support::bare_http::{block_on, register};
    use crate::support::term::eventually;

    let mut hub = Hub::start();
    let members = block_on(register(&[hub.address()], 2));
    let body = members[0].letter(&members[1], 1, "hi");
    let mut connection = TcpStream::connect(hub.address()).unwrap();
    let head = format!("POST /api/l0/messages HTTP/1.1\r\nAuthorization: Bearer {}\r\n", members[0].key);
    write!(connection, "{head}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    connection.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    hub.process().signal("TERM");
    assert!(eventually(|| TcpStream::connect(hub.address()).is_err()));
    connection.write_all(body.as_bytes()).unwrap();
    let mut answer = String::new();
    connection.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert_eq!(hub.process().wait_exit(), Some(0));
}
