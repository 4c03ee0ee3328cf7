//! A wrong wall clock for one program. It needs a C compiler and `OCEAN_CHAT_CORPUS`, so its tests are `#[ignore]`d.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Command;

use super::corpus;

pub struct WrongClock {
    folder: tempfile::TempDir,
    offset: File,
}

impl WrongClock {
    /// A clock that runs this far ahead, or behind if negative.
    pub fn ahead_by(shift: chrono::Duration) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-o"]).arg(folder.path().join("clock.so"));
        assert!(compiler.arg(corpus().join("tools/clock.c")).arg("-ldl").status().unwrap().success());
        let offset = File::create(folder.path().join("offset")).unwrap();
        let clock = Self { folder, offset };
        clock.set(shift);
        clock
    }

    /// Also reaches the programs that already run on this clock.
    pub fn set(&self, shift: chrono::Duration) {
        self.offset.write_all_at(&shift.num_seconds().to_le_bytes(), 0).unwrap();
    }

    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.envs(self.variables())
    }

    pub fn variables(&self) -> [(&'static str, PathBuf); 2] {
        [("LD_PRELOAD", self.folder.path().join("clock.so")), ("CLOCK_FILE", self.folder.path().join("offset"))]
    }
}
