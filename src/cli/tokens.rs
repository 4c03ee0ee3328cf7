//! `gateway token`, `tokens`, `revoke` and `generate`.

use serde::Serialize;

use super::{Cli, reference};
use crate::api::{Scope, Token};
use crate::error::{Error, Result};
use crate::gateway::generate;
use crate::{agents, text};

#[derive(clap::Subcommand)]
pub enum GatewayAction {
    Token {
        #[arg(long, value_name = "NAME")]
        name: Option<String>,
        #[arg(long, value_name = "LIST", default_value = "read,write")]
        scopes: String,
        #[arg(long, value_name = "NAME")]
        agent: Option<String>,
    },
    Tokens,
    Revoke {
        id: String,
    },
    Generate {
        #[arg(value_name = "DIR")]
        folder: std::path::PathBuf,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PrintedToken<'a> {
    id: String,
    name: &'a str,
    scopes: &'a [Scope],
    agent: Option<&'a str>,
    created_at: String,
    /// The secret, which is known only as the token is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<&'a str>,
}

impl<'a> From<&'a Token> for PrintedToken<'a> {
    fn from(token: &'a Token) -> Self {
        let created_at =
            token.created_at.with_timezone(&chrono::Local).to_rfc3339_opts(chrono::SecondsFormat::Secs, false);
        Self {
            id: token.id.to_string(),
            name: &token.name,
            scopes: &token.scopes,
            agent: token.agent.as_deref(),
            created_at,
            token: None,
        }
    }
}

#[derive(Serialize)]
struct Generated<'a> {
    files: &'a [String],
}

impl Cli {
    pub(super) fn gateway(&self, action: GatewayAction) -> Result<()> {
        match action {
            GatewayAction::Token { name, scopes, agent } => {
                let name = name.as_deref().or(agent.as_deref()).unwrap_or("agent");
                let (token, secret) = agents::create_token(&self.cx, name, &typed_scopes(&scopes)?, agent.as_deref())?;
                let shown = PrintedToken { token: Some(&secret), ..PrintedToken::from(&token) };
                self.console.result(|| shown, || [secret.clone()])?;
                if !self.console.json {
                    self.console.note(&tr!("token.created", id = token.id, name = token.name, scopes = words(&token)));
                }
                Ok(())
            }
            GatewayAction::Tokens => {
                self.console.list(&agents::tokens(&self.cx)?, PrintedToken::from, row, &tr!("token.none"))
            }
            GatewayAction::Generate { folder } => {
                let mut written = generate::write_into(&folder)?;
                let commands = folder.join(reference::PAGE);
                std::fs::write(&commands, reference::page()).map_err(Error::at(&commands))?;
                written.push(commands);
                let files: Vec<_> = written.iter().map(|path| path.display().to_string()).collect();
                self.console.result(|| Generated { files: &files }, || files.clone())
            }
            GatewayAction::Revoke { id } => {
                let token = agents::revoke_token(&self.cx, &id)?;
                self.console.result(
                    || PrintedToken::from(&token),
                    || [tr!("token.revoked_now", id = token.id, name = token.name)],
                )
            }
        }
    }
}

fn typed_scopes(typed: &str) -> Result<Vec<Scope>> {
    let named = |word: &str| {
        [Scope::Read, Scope::Write, Scope::Admin].into_iter().find(|scope| [scope.word(), scope.name()].contains(&word))
    };
    let folded = text::fold(typed);
    let scopes: Option<Vec<_>> = folded.split([',', '、', ' ']).filter(|word| !word.is_empty()).map(named).collect();
    let scopes = scopes.filter(|scopes| !scopes.is_empty());
    scopes.ok_or_else(|| Error::usage(phrase!("token.bad_scopes", scopes = text::inert_line(typed))))
}

fn row(token: &Token) -> Vec<String> {
    let created = token.created_at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M").to_string();
    let tie = token.agent.as_ref().map(|agent| tr!("token.tied", agent = agent));
    [token.id.to_string(), token.name.clone(), words(token), created].into_iter().chain(tie).collect()
}

fn words(token: &Token) -> String {
    token.scopes.iter().map(|scope| scope.word()).collect::<Vec<_>>().join(",")
}
