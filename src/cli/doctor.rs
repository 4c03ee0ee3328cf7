//! `doctor`: the findings about the profile and its server, and those about the terminal.

use serde::Serialize;

use super::hosting::Hosting;
use super::{Cli, environment};
use crate::client::{Check, Finding, Level};
use crate::error::{Error, Result};
use crate::i18n::Language;
use crate::logging::CLIENT_FILE;
use crate::oceanbus::{HubUrl, OpenId};
use crate::{client, text, tui};

const COMFORTABLE_SIZE: (u16, u16) = (80, 24);

/// The first three are null without a profile.
#[derive(Serialize)]
struct Report<'a> {
    openid: Option<&'a OpenId>,
    name: Option<&'a str>,
    hub: Option<&'a HubUrl>,
    ok: bool,
    log: &'a str,
    findings: &'a [Finding],
}

impl Cli {
    pub(super) fn doctor(&self) -> Result<()> {
        let cx = &self.cx;
        if self.console.json {
            Language::En.activate();
        }
        let mut found = client::examine_files(cx);
        // An identity that cannot be read is among the findings already.
        let identity = cx.find_identity().ok().flatten();
        let mistakes = tui::settings_mistakes(cx.settings());
        if mistakes.is_empty() {
            found.push(Level::Ok.of(Check::Settings, tr!("doctor.settings_ok")));
        }
        found.extend(mistakes.into_iter().map(|mistake| Level::Fault.of(Check::Settings, mistake)));
        if let Some(identity) = &identity {
            let _hub =
                Hosting::start(cx, identity, |error| found.push(Level::Fault.of(Check::Server, error.to_string())));
            found.extend(client::examine_server(cx, identity));
        }
        let size = terminal_size::terminal_size().map(|(columns, rows)| (columns.0, rows.0));
        found.extend(examine_terminal(environment, size));
        let log = cx.folder().join(CLIENT_FILE).display().to_string();
        found.push(Level::Ok.of(Check::Log, log.clone()));

        let faults = found.iter().filter(|finding| finding.level == Level::Fault).count();
        let me = identity.as_deref();
        let report = Report {
            openid: me.map(|me| &me.openid),
            name: me.map(|me| me.name.as_str()),
            hub: me.map(|me| &me.hub),
            ok: faults == 0,
            log: &log,
            findings: &found,
        };
        self.console.result(|| report, || text::columns(found.iter().flat_map(rows)))?;
        if faults == 0 { Ok(()) } else { Err(Error::failed(phrase!("doctor.faults", count = faults))) }
    }
}

fn rows(finding: &Finding) -> Vec<Vec<String>> {
    let mark = match finding.level {
        Level::Ok => '✓',
        Level::Note => '!',
        Level::Fault => '✗',
    };
    let mut label = format!("{mark} {}", finding.check.label());
    finding.message.lines().map(|line| vec![std::mem::take(&mut label), line.to_owned()]).collect()
}

/// None of these is a fault, since commands work on any terminal.
fn examine_terminal(variable: impl Fn(&str) -> Option<String>, size: Option<(u16, u16)>) -> Vec<Finding> {
    let any = |names: &[&str]| names.iter().find_map(|name| variable(name));
    let locale = any(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or("C".into());
    let term = any(&["TERM"]).unwrap_or_default();
    let mut found = vec![if cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8") {
        Level::Ok.of(Check::Locale, "UTF-8".into())
    } else {
        Level::Note.of(Check::Locale, tr!("doctor.locale_wrong", locale = locale))
    }];
    found.push(match size {
        Some((columns, rows)) if columns >= COMFORTABLE_SIZE.0 && rows >= COMFORTABLE_SIZE.1 => {
            Level::Ok.of(Check::Size, format!("{columns}×{rows}"))
        }
        Some((columns, rows)) => Level::Note.of(Check::Size, tr!("doctor.size_small", columns = columns, rows = rows)),
        None => Level::Note.of(Check::Size, tr!("doctor.size_unknown")),
    });
    found.push(if variable("NO_COLOR").is_some() {
        Level::Note.of(Check::Colours, tr!("doctor.colours_off"))
    } else if matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit")) {
        Level::Ok.of(Check::Colours, tr!("doctor.colours_true"))
    } else if term.contains("256") {
        Level::Ok.of(Check::Colours, "256".into())
    } else {
        Level::Note.of(Check::Colours, tr!("doctor.colours_few"))
    });
    if variable("TMUX").is_some() {
        found.push(Level::Note.of(Check::Tmux, tr!("doctor.tmux")));
    }
    if any(&["SSH_CONNECTION", "SSH_TTY"]).is_some() {
        found.push(Level::Note.of(Check::Ssh, tr!("doctor.ssh")));
    }
    found
}
