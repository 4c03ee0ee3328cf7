//! The user's own editor, browser and viewers. They are started without a shell, so no text can become a command.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use url::Url;

use crate::error::{Error, Result, in_words};
use crate::text;

/// Far more than one message holds. More would only stall the compose box.
const LARGEST_DRAFT: u64 = 1 << 20;
/// A browser that fails later than this did open the link.
const OPENS_WITHIN: Duration = Duration::from_secs(5);

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// A program and its arguments, quoted as for a shell. The path of a file needs no quotes.
fn words(line: &str) -> Vec<String> {
    let escaped = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
    if Path::new(line).is_file() {
        return vec![line.to_owned()];
    }
    shlex::split(&escaped).unwrap_or_else(|| vec![line.to_owned()])
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    command.args(words.iter().skip(1));
    command
}

/// Has the user edit `draft`, on a terminal that the caller has handed over.
pub fn edit(draft: &str) -> Result<String> {
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let editor = variable("VISUAL").or_else(|| variable("EDITOR")).unwrap_or_else(|| usual.to_owned());
    // A folder of its own also keeps the editor's swap and backup files private.
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let no_file = |cause: std::io::Error| Error::failed(phrase!("editor.no_file", cause = cause));
    let folder = folder.prefix("ocean-chat-").tempdir().map_err(no_file)?;
    let mut file = tempfile::Builder::new().prefix("draft-").suffix(".md").tempfile_in(&folder).map_err(no_file)?;
    file.write_all(draft.as_bytes()).map_err(no_file)?;
    let (_, path) = file.keep().map_err(|failure| no_file(failure.error))?;

    let status = command(&words(&editor)).arg(&path).status();
    let status =
        status.map_err(|cause| Error::failed(phrase!("editor.missing", editor = editor, cause = in_words(&cause))))?;
    if !status.success() {
        return Err(Error::failed(phrase!("editor.failed", editor = editor, status = status)));
    }
    read_draft(&path).map_err(|cause| {
        // Kept, since the error names the file that holds the text.
        let _ = folder.keep();
        Error::failed(phrase!("editor.unreadable", path = path.display(), cause = cause))
    })
}

fn read_draft(path: &Path) -> std::result::Result<String, String> {
    if fs::metadata(path).is_ok_and(|file| file.len() > LARGEST_DRAFT) {
        return Err(tr!("editor.too_large"));
    }
    let bytes = fs::read(path).map_err(|cause| in_words(&cause))?;
    let written = text::decode(&bytes).map_err(|cause| cause.to_string())?;
    Ok(written.trim_end_matches(['\r', '\n']).to_owned())
}

/// The commands that may open a link, in the order to try them. There are none without a desktop.
fn openers() -> Vec<Vec<String>> {
    if let Some(browsers) = variable("BROWSER") {
        return browsers.split(if cfg!(windows) { ';' } else { ':' }).map(words).collect();
    }
    desktop_opener().into_iter().collect()
}

fn desktop_opener() -> Option<Vec<String>> {
    let is_local = variable("SSH_CONNECTION").is_none();
    let (opener, has_desktop) = match env::consts::OS {
        "macos" => ("open", is_local),
        "windows" => ("rundll32 url.dll,FileProtocolHandler", is_local),
        _ => ("xdg-open", variable("DISPLAY").or_else(|| variable("WAYLAND_DISPLAY")).is_some()),
    };
    has_desktop.then(|| words(opener))
}

/// Waits for the opener, which may be the browser itself. The error says why the link did not open.
pub fn open_link(link: &Url) -> std::result::Result<(), String> {
    let mut reason = tr!("browser.no_desktop");
    for mut words in openers() {
        match words.iter_mut().skip(1).find(|word| word.contains("%s")) {
            Some(word) => *word = word.replace("%s", link.as_str()),
            None => words.push(link.to_string()),
        }
        match run_opener(command(&words)) {
            Ok(()) => return Ok(()),
            Err(failure) => reason = failure,
        }
    }
    Err(reason)
}

/// As [`open_link`], with the program that the desktop has for such a file. The path has to be absolute.
pub fn open_file(path: &Path) -> std::result::Result<(), String> {
    let mut command = command(&desktop_opener().ok_or_else(|| tr!("save.no_desktop"))?);
    command.arg(path);
    run_opener(command)
}

fn run_opener(mut command: Command) -> std::result::Result<(), String> {
    let started = Instant::now();
    // The program outlives this terminal.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let cause = match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status() {
        Ok(status) if status.success() || started.elapsed() > OPENS_WITHIN => return Ok(()),
        Ok(status) => status.to_string(),
        Err(cause) => in_words(&cause),
    };
    Err(tr!("browser.failed", program = command.get_program().display(), cause = cause))
}
