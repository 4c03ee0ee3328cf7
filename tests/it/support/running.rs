//! A program that runs beside a test.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::term::eventually;

type Lines = Arc<Mutex<Vec<String>>>;

/// The program is killed, as by `kill -9`, when this is dropped.
pub struct Running {
    child: Child,
    stdout: Lines,
    stderr: Lines,
}

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = collect(child.stdout.take().unwrap());
        let stderr = collect(child.stderr.take().unwrap());
        Self { child, stdout, stderr }
    }

    /// Waits for at least `count` lines of JSON on standard output, and returns all that there are.
    #[track_caller]
    pub fn json_lines(&self, count: usize) -> Vec<Value> {
        // The reader lets go of its half when the output ends.
        eventually(|| self.stdout.lock().unwrap().len() >= count || Arc::strong_count(&self.stdout) == 1);
        let lines = self.stdout.lock().unwrap();
        assert!(lines.len() >= count, "{} of {count} lines came. Standard error:\n{}", lines.len(), self.stderr());
        lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn stderr(&self) -> String {
        self.stderr.lock().unwrap().join("\n")
    }

    #[track_caller]
    pub fn wait_for_note(&self, text: &str) {
        assert!(eventually(|| self.stderr().contains(text)), "no {text:?} in:\n{}", self.stderr());
    }

    #[track_caller]
    pub fn wait_exit(&mut self) -> Option<i32> {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "still running:\n{}", self.stderr());
        self.child.wait().unwrap().code()
    }

    /// Sends a signal by name, such as `STOP`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let order = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &order]).status().unwrap().success(), "{order} failed");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn collect(source: impl Read + Send + 'static) -> Lines {
    let lines = Lines::default();
    let sink = lines.clone();
    std::thread::spawn(move || {
        for line in BufReader::new(source).lines().map_while(Result::ok) {
            sink.lock().unwrap().push(line);
        }
    });
    lines
}
