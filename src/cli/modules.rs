//! `events modules`: the Python and JavaScript modules, for a user who has only the binary.

use std::path::Path;

use serde::Serialize;

use super::Cli;
use crate::error::{Error, Result};

const FILES: [(&str, &str); 4] = [
    ("agent_protocol.py", include_str!("../../assets/clients/agent_protocol.py")),
    ("agent-protocol/index.js", include_str!("../../assets/clients/agent-protocol/index.js")),
    ("agent-protocol/index.d.ts", include_str!("../../assets/clients/agent-protocol/index.d.ts")),
    ("agent-protocol/package.json", include_str!("../../assets/clients/agent-protocol/package.json")),
];

#[derive(Serialize)]
struct Written<'a> {
    files: &'a [String],
}

impl Cli {
    pub(super) fn write_modules(&self, folder: &Path, force: bool) -> Result<()> {
        let files = FILES.map(|(name, text)| (folder.join(name), text));
        let differs = |path: &Path, text: &str| std::fs::read(path).is_ok_and(|held| held != text.as_bytes());
        if !force && let Some((path, _)) = files.iter().find(|(path, text)| differs(path, text)) {
            return Err(Error::failed(phrase!("modules.in_the_way", path = path.display())));
        }
        for (path, text) in &files {
            std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(Error::at(folder))?;
            std::fs::write(path, text).map_err(Error::at(path))?;
        }
        let written = files.map(|(path, _)| path.display().to_string());
        self.console.result(|| Written { files: &written }, || written.clone())
    }
}
