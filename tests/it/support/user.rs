//! A person with a home folder of their own, who runs the real binary.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::Running;
use super::servers::dead_url;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ocean-chat");

pub struct User {
    /// Empty until they have registered.
    pub openid: String,
    /// For every program that they run.
    pub variables: Vec<(&'static str, PathBuf)>,
    home: tempfile::TempDir,
}

/// What a command came to.
#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command may stop reading early.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Checks the exit code, and that standard error holds `note`.
    #[track_caller]
    pub fn ends(self, code: i32, note: &str) -> Self {
        assert!(self.code == code && self.stderr.contains(note), "expected exit {code} and {note:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:#?}"))
    }
}

impl User {
    /// Someone with no profile yet.
    pub fn new() -> Self {
        Self { openid: String::new(), variables: Vec::new(), home: tempfile::tempdir().unwrap() }
    }

    /// Someone registered on the server at `url`.
    pub fn on(url: &str, name: &str) -> Self {
        let mut user = Self::new();
        user.openid = user.json(&["setup", "--hub", url, "--name", name])["openid"].as_str().unwrap().to_owned();
        user
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn data_dir(&self) -> PathBuf {
        self.home().join("data")
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap()
    }

    /// Runs a command with `--json` and `--yes` under an agent's name.
    pub fn as_agent(&self, name: &str, args: &[&str]) -> Outcome {
        Outcome::of(self.command().env("OCEAN_CHAT_AGENT", name).args(["--json", "--yes"]).args(args), b"")
    }

    pub fn roster_path(&self) -> PathBuf {
        self.home().join(".oceanbus").join("roster.json")
    }

    pub fn roster(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.roster_path()).unwrap()).unwrap()
    }

    /// Changes the roster as another program would.
    pub fn edit_roster(&self, change: impl FnOnce(&mut Value)) {
        let mut roster = self.roster();
        change(&mut roster);
        std::fs::write(self.roster_path(), roster.to_string()).unwrap();
    }

    pub fn command(&self) -> Command {
        self.program(BINARY)
    }

    /// Any program in this user's environment, where nothing leads to the public service or to real files.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.home()).env("HOME", self.home());
        command.envs([("OCEAN_CHAT_DIR", self.data_dir()), ("OCEANBUS_ROSTER", self.roster_path())]);
        command.envs([("LANG", "en_US.UTF-8"), ("TZ", "Asia/Shanghai"), ("TERM", "xterm-256color")]);
        command.env("OCEANBUS_BASE_URL", dead_url()).envs(self.variables.clone());
        let needed = ["SYSTEMROOT", "LLVM_PROFILE_FILE"];
        command.envs(needed.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(self.command().args(args), b"")
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).ends(0, "").stdout
    }

    /// The `--json` result of a command that must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        self.run(&[&["--json"], args].concat()).ends(0, "").json()
    }

    pub fn spawn(&self, args: &[&str]) -> Running {
        Running::spawn(self.command().args(args))
    }

    #[track_caller]
    pub fn add(&self, name: &str, other: &User) {
        self.ok(&["add", name, &other.openid]);
    }
}

/// Alice and 老王, who have saved each other.
pub fn friends(url: &str) -> (User, User) {
    let alice = User::on(url, "Alice");
    let wang = User::on(url, "老王");
    alice.add("老王", &wang);
    wang.add("Alice", &alice);
    (alice, wang)
}
