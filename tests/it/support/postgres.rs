//! A PostgreSQL server of a test's own, which it may crash. `pg_config` must be on `PATH`, so its tests are `#[ignore]`d.

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use tokio::net::TcpSocket;

use super::reserve;

const PASSWORD: &str = "hunter2";

pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    /// The server refuses to run as root.
    user: Option<u32>,
    port: TcpSocket,
}

impl Postgres {
    pub fn is_installed() -> bool {
        output_of("pg_config", &["--bindir"]).is_some_and(|folder| PathBuf::from(folder).join("initdb").exists())
    }

    pub fn start() -> Self {
        assert!(Self::is_installed(), "install PostgreSQL, with pg_config on PATH");
        let programs = output_of("pg_config", &["--bindir"]).unwrap().into();
        let is_root = rustix::process::geteuid().is_root();
        let user = is_root.then(|| output_of("id", &["-u", "postgres"]).unwrap().parse().unwrap());
        let port = reserve(([127, 0, 0, 1], 0).into()).unwrap();
        let server = Self { programs, folder: TempDir::new().unwrap(), user, port };
        chown(server.folder.path(), user, None).unwrap();
        server.write("password", PASSWORD);
        server.run("initdb", &["--no-sync", "--username=hub", "--pwfile=password", "--auth=scram-sha-256"]);
        let port = server.port();
        server.configure(&format!("port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''"));
        server.resume();
        server
    }

    pub fn url(&self) -> String {
        format!("postgres://hub:{PASSWORD}@localhost:{}/postgres", self.port())
    }

    /// As at a power cut: it recovers from its log when it resumes.
    pub fn crash(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }

    pub fn resume(&self) {
        self.run("pg_ctl", &["start", "--log=log"]);
    }

    pub fn restart(&self) {
        self.run("pg_ctl", &["restart", "--mode=fast", "--log=log"]);
    }

    /// From now on it takes nothing but TLS.
    pub fn require_tls(&self, certificate: &str, key: &str) {
        self.write("data/server.crt", certificate);
        self.write("data/server.key", key);
        self.write("data/pg_hba.conf", "hostssl all all all scram-sha-256");
        self.configure("ssl = on");
        self.restart();
    }

    /// What `psql` prints for a statement in the database `postgres`.
    pub fn ask(&self, sql: &str) -> String {
        output_of(self.programs.join("psql").to_str().unwrap(), &["-AtX", "-c", sql, &self.url()]).unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Of the process that starts all the others.
    #[allow(dead_code, reason = "for the benchmark")]
    pub fn process_id(&self) -> u32 {
        let file = fs::read_to_string(self.folder.path().join("data/postmaster.pid")).unwrap();
        file.lines().next().unwrap().parse().unwrap()
    }

    fn port(&self) -> u16 {
        self.port.local_addr().unwrap().port()
    }

    fn configure(&self, lines: &str) {
        let name = "data/postgresql.auto.conf";
        let before = fs::read_to_string(self.folder.path().join(name)).unwrap();
        self.write(name, &format!("{before}{lines}\n"));
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        chown(&path, self.user, None).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        command.env_clear().env("PGDATA", "data").current_dir(self.folder.path()).stdout(Stdio::null());
        if let Some(user) = self.user {
            command.uid(user);
        }
        command
    }

    fn run(&self, program: &str, arguments: &[&str]) {
        assert!(self.command(program).args(arguments).status().unwrap().success(), "{program} {arguments:?} failed");
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.command("pg_ctl").args(["stop", "--mode=immediate"]).stderr(Stdio::null()).status();
    }
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
}
