//! A program and all that it starts, ended together, even when we ourselves are killed.

use std::process::{Child, Command, Stdio};

/// Dropping it kills every process in it.
pub struct Group {
    program: u32,
    has_exited: bool,
    /// It leads the group, so the group's number cannot pass to other processes until we have waited for it.
    #[cfg(unix)]
    warden: Option<Child>,
}

/// Its input closes when we end, however we end. It is told the program's number, since a program may start a group
/// of its own. It never sees the program's name or input.
#[cfg(unix)]
const WARDEN: &str = r#"trap '' HUP INT TERM; read p && { read rest; kill -s KILL -- "-$p"; }; kill -s KILL 0"#;

impl Group {
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> std::io::Result<(Self, Child)> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        let mut warden = Command::new("/bin/sh");
        warden.args(["-c", WARDEN]).env_clear().process_group(0);
        // On a system with no shell, only our own sudden end leaves the program running.
        let mut warden = warden.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
        let leader = warden.as_ref().map_or(0, |warden| warden.id().cast_signed());
        let child = command.process_group(leader).spawn().inspect_err(|_| _ = warden.as_mut().map(Child::wait))?;
        if let Some(pipe) = warden.as_mut().and_then(|warden| warden.stdin.as_mut()) {
            // A warden that has died is no worse than none.
            let _ = writeln!(pipe, "{}", child.id());
        }
        Ok((Self { program: child.id(), has_exited: false, warden }, child))
    }

    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command) -> std::io::Result<(Self, Child)> {
        command.spawn().map(|child| (Self { program: child.id(), has_exited: false }, child))
    }

    /// Kills what a program that has exited left running.
    pub fn after_exit(mut self) {
        self.has_exited = true;
    }
}

impl Drop for Group {
    #[cfg(unix)]
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};

        let pid = |number: u32| Pid::from_raw(number.cast_signed());
        // A kill fails when nothing is left to kill.
        for leader in self.warden.iter().map(Child::id).chain([self.program]).filter_map(pid) {
            let _ = kill_process_group(leader, Signal::KILL);
        }
        if !self.has_exited
            && let Some(program) = pid(self.program)
        {
            let _ = kill_process(program, Signal::KILL);
        }
        self.warden.as_mut().map(Child::wait);
    }

    #[cfg(not(unix))]
    fn drop(&mut self) {
        if !self.has_exited {
            let mut kill = Command::new("taskkill");
            kill.args(["/F", "/T", "/PID", &self.program.to_string()]);
            let _ = kill.stdout(Stdio::null()).stderr(Stdio::null()).status();
        }
    }
}
