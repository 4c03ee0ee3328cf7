//! An agent's host, which starts `ocean-chat mcp` and speaks the protocol by hand.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use super::User;
use super::term::eventually;

/// Longer than a wait for messages.
const PATIENCE: Duration = Duration::from_secs(60);

/// The server is killed, as by `kill -9`, when this is dropped.
pub struct Host {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// Answers that came while another was awaited.
    early: Vec<Value>,
    requests: u64,
}

impl User {
    /// Runs `mcp` with these flags.
    pub fn mcp(&self, flags: &[&str]) -> Host {
        Host::start(self.command().arg("mcp").args(flags))
    }
}

impl Host {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, lines, early: Vec::new(), requests: 0 }
    }

    pub fn write(&mut self, line: &str) {
        self.input.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Sends a request of revision 2026-07-28, which needs no handshake, and returns its id.
    pub fn request(&mut self, method: &str, mut params: Value) -> u64 {
        self.requests += 1;
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientInfo": { "name": "test", "version": "1" },
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        self.write(&json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params }).to_string());
        self.requests
    }

    /// The whole response. Every line that comes must be protocol.
    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        loop {
            if let Some(index) = self.early.iter().position(|response| response["id"] == id) {
                return self.early.remove(index);
            }
            let line = self.lines.recv_timeout(PATIENCE).expect("no answer came");
            let response: Value = serde_json::from_str(&line).unwrap_or_else(|cause| panic!("{cause}: {line}"));
            assert_eq!(response["jsonrpc"], "2.0");
            self.early.push(response);
        }
    }

    #[track_caller]
    pub fn tools(&mut self) -> Vec<Value> {
        let id = self.request("tools/list", json!({}));
        self.response(id)["result"]["tools"].as_array().unwrap().clone()
    }

    /// Starts a tool, and returns the request's id.
    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.request("tools/call", json!({ "name": tool, "arguments": arguments }))
    }

    /// A tool's structured result, or its failure.
    #[track_caller]
    pub fn outcome(&mut self, id: u64) -> Result<Value, Value> {
        let mut response = self.response(id);
        let content = response["result"]["structuredContent"].take();
        assert!(content.is_object(), "{response}");
        if response["result"]["isError"] == true { Err(content) } else { Ok(content) }
    }

    #[track_caller]
    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let id = self.begin(tool, arguments);
        self.outcome(id)
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments).unwrap()
    }

    #[track_caller]
    pub fn refused(&mut self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments).unwrap_err()
    }

    pub fn cancel(&mut self, id: u64) {
        let params = json!({ "requestId": id });
        self.write(&json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": params }).to_string());
    }

    /// Closes the server's input, as a host does that ends in order, and gives its exit code.
    #[track_caller]
    pub fn leave(mut self) -> Option<i32> {
        self.input.take();
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "still running");
        self.child.wait().unwrap().code()
    }

    #[allow(dead_code, reason = "for the benchmark")]
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
