//! One run of an outside program: JSON in, JSON out, bounded in time and output, and leaving no process behind.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::process_group::Group;
use crate::error::in_words;
use crate::oceanbus::json::depth;
use crate::{private_file, text};

const MAX_OUTPUT_KIB: usize = 1024;
const DEEPEST_RESULT: usize = 64;
/// How much of the end of standard error goes into a failure.
const COMPLAINT_CHARACTERS: usize = 500;
/// Only a process that has left the group can keep the output open after the kill.
const LONGEST_WAIT_FOR_THE_REST: Duration = Duration::from_secs(2);

pub type Outcome = Result<Value, String>;

pub struct Program {
    pub path: PathBuf,
    pub variables: Vec<(&'static str, OsString)>,
    pub input: Value,
    pub time_limit: Duration,
}

/// Dropping it ends the program and its children.
pub struct Started {
    news: Sender<News>,
    thread: Option<JoinHandle<()>>,
}

enum News {
    Exited(std::io::Result<ExitStatus>),
    Closed,
    TooMuchOutput,
    Unwanted,
}

impl Drop for Started {
    fn drop(&mut self) {
        // It fails only if the program has ended already.
        let _ = self.news.send(News::Unwanted);
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::warn!("a program's thread panicked");
        }
    }
}

impl Program {
    /// `report` is called once, from another thread, and must not block.
    pub fn start(self, report: impl FnOnce(Outcome) + Send + 'static) -> std::io::Result<Started> {
        let (news, heard) = channel();
        let tell = news.clone();
        let thread = Builder::new().name("program".into()).spawn(move || {
            let unstarted =
                |cause| Err(tr!("program.not_started", path = self.path.display(), cause = in_words(&cause)));
            report(self.run(&tell, &heard).unwrap_or_else(unstarted));
        })?;
        Ok(Started { news, thread: Some(thread) })
    }

    fn run(&self, tell: &Sender<News>, heard: &Receiver<News>) -> std::io::Result<Outcome> {
        let mut command = command_for(&self.path);
        command.envs(self.variables.iter().cloned()).current_dir(private_file::folder_of(&self.path));
        let (group, mut child) =
            Group::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let stdin = child.stdin.take();
        let stdout = child.stdout.take();
        let stderr = child.stderr.take();
        let exited = tell.clone();
        let input = format!("{}\n", self.input);
        Builder::new().spawn(move || _ = exited.send(News::Exited(child.wait())))?;
        // A program need not read its input.
        Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;
        let output = collect(stdout, tell.clone())?;
        let complaint = collect(stderr, tell.clone())?;

        let mut group = Some(group);
        let mut deadline = Instant::now() + self.time_limit;
        let mut status = None;
        let mut open = 2;
        while status.is_none() || open > 0 {
            match heard.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(News::Exited(exit)) => {
                    if let Some(group) = group.take() {
                        group.after_exit();
                    }
                    status = Some(exit?);
                    deadline = Instant::now() + LONGEST_WAIT_FOR_THE_REST;
                }
                Ok(News::Closed) => open -= 1,
                Ok(News::TooMuchOutput) => return Ok(Err(tr!("program.too_much_output", most = MAX_OUTPUT_KIB))),
                Ok(News::Unwanted) | Err(_) => break,
            }
        }
        Ok(match status {
            None => Err(tr!("program.timed_out", seconds = self.time_limit.as_secs_f64())),
            Some(status) if status.success() => match text::decode(&output()) {
                Ok(output) => Ok(result_of(&output)),
                Err(text::NotUtf8(damage)) => Err(tr!("encoding.program", cause = damage)),
            },
            Some(status) => Err(failure(status, &text::decode_export(&complaint(), None).text.replace("\r\n", "\n"))),
        })
    }
}

/// A script needs neither a `#!` line nor the right to execute; one that has both chooses its own interpreter.
fn command_for(path: &Path) -> Command {
    let interpreter = match path.extension().and_then(|it| it.to_str()) {
        _ if starts_itself(path) => None,
        Some("py") => Some(if cfg!(windows) { "python" } else { "python3" }),
        Some("js" | "mjs" | "cjs") => Some("node"),
        _ => None,
    };
    let mut command = Command::new(interpreter.map_or(path, Path::new));
    command.args(interpreter.map(|_| path));
    command
}

#[cfg(unix)]
fn starts_itself(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let mut start = [0; 2];
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| &start == b"#!")
}

#[cfg(not(unix))]
fn starts_itself(_: &Path) -> bool {
    false
}

/// Reads `pipe` on a thread. The result gives what has come so far.
fn collect(pipe: Option<impl Read + Send + 'static>, tell: Sender<News>) -> std::io::Result<impl Fn() -> Vec<u8>> {
    let bytes = Arc::new(Mutex::new(Vec::new()));
    let sink = bytes.clone();
    let mut pipe = pipe.ok_or(std::io::ErrorKind::BrokenPipe)?;
    Builder::new().spawn(move || {
        let mut piece = [0; 8192];
        while let Ok(count @ 1..) = pipe.read(&mut piece) {
            let mut sink = sink.lock().unwrap_or_else(PoisonError::into_inner);
            sink.extend(piece.iter().take(count));
            if sink.len() > MAX_OUTPUT_KIB << 10 {
                return tell.send(News::TooMuchOutput);
            }
        }
        tell.send(News::Closed)
    })?;
    Ok(move || bytes.lock().unwrap_or_else(PoisonError::into_inner).clone())
}

fn result_of(output: &str) -> Value {
    // A result is stored inside its run, which must stay within what the JSON reader nests.
    let json = serde_json::from_str(output).ok().filter(|json| depth(json) <= DEEPEST_RESULT);
    json.unwrap_or_else(|| json!({ "output": output.trim_end() }))
}

fn failure(status: ExitStatus, complaint: &str) -> String {
    let ending = match status.code() {
        Some(code) => tr!("program.exited", code = code),
        None => tr!("program.killed", status = status),
    };
    let complaint = complaint.trim();
    let last: String = complaint.chars().skip(complaint.chars().count().saturating_sub(COMPLAINT_CHARACTERS)).collect();
    if last.is_empty() { ending } else { format!("{ending}: {}", text::inert(&last)) }
}
