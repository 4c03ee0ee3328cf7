//! Where PostgreSQL is, from a `postgres://` URL, and how to connect to it.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use tokio::time::timeout;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Connection, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{PostgresError, tls};

/// For each host that the URL names.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A server that has vanished is given up after a few of these.
const KEEPALIVE: Duration = Duration::from_secs(5);

type TlsStream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;

#[derive(Clone)]
pub struct Address {
    config: Config,
    tls: MakeRustlsConnect,
}

/// None of these quotes the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    #[error("expected a URL such as postgres://USER:PASSWORD@HOST/DATABASE")]
    NotAUrl,
    #[error("{0}")]
    Unreadable(PostgresError),
    #[error("the password is not percent-encoded")]
    Unescaped,
    #[error("sslmode takes disable or verify-full")]
    SslMode,
    #[error("{}: {reason}", path.display())]
    Authority { path: PathBuf, reason: io::Error },
}

impl Address {
    /// A relative `sslrootcert` starts in `folder`.
    pub fn parse(url: &str, folder: &Path) -> Result<Self, AddressError> {
        let url = url.trim();
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(AddressError::NotAUrl);
        }
        // The driver knows neither the modes that verify nor the file of authorities.
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        // The rest of the password would be taken for a host or a parameter, and shown in the error.
        if place.matches('@').count() > 1 || query.contains('@') {
            return Err(AddressError::Unescaped);
        }
        let mut others = Vec::new();
        let mut mode = None;
        let mut authority = None;
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match url::form_urlencoded::parse(parameter.as_bytes()).next() {
                Some((name, value)) if name == "sslmode" => mode = Some(value),
                Some((name, value)) if name == "sslrootcert" => authority = Some(value),
                _ => others.push(parameter),
            }
        }
        let config = format!("{place}?{}", others.join("&")).parse();
        let mut config: Config = config.map_err(|error| AddressError::Unreadable(PostgresError::Driver(error)))?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err(AddressError::NotAUrl);
        }
        // Nothing crosses a network in clear, or to an unproven server, unless the URL says `disable`.
        let uses_tls = match mode.as_deref() {
            None | Some("allow" | "prefer") => authority.is_some() || !is_on_this_machine(&config),
            Some("require" | "verify-ca" | "verify-full") => true,
            Some("disable") => false,
            Some(_) => return Err(AddressError::SslMode),
        };
        config.ssl_mode(if uses_tls { SslMode::Require } else { SslMode::Disable });
        if config.get_password().is_none()
            && let Ok(password) = std::env::var("PGPASSWORD")
        {
            config.password(password);
        }
        config.application_name("ocean-chat hub").target_session_attrs(TargetSessionAttrs::ReadWrite);
        config.connect_timeout(CONNECT_TIMEOUT).tcp_user_timeout(4 * KEEPALIVE);
        config.keepalives_idle(KEEPALIVE).keepalives_interval(KEEPALIVE).keepalives_retries(3);
        let authority = authority.filter(|path| path != "system").map(|path| folder.join(&*path));
        let tls = tls::configure(authority.as_deref());
        let tls = tls.map_err(|reason| AddressError::Authority { path: authority.unwrap_or_default(), reason })?;
        Ok(Self { config, tls: MakeRustlsConnect::new(tls) })
    }

    pub(super) async fn connect(&self) -> Result<(Client, Connection<Socket, TlsStream>), PostgresError> {
        // The driver's own limit does not cover a server that accepts and then says nothing.
        let patience = CONNECT_TIMEOUT * (1 + self.config.get_hosts().len() as u32);
        Ok(timeout(patience, self.config.connect(self.tls.clone())).await??)
    }
}

fn is_on_this_machine(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

/// The first host and the database, without the user or password.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.clone(),
            #[cfg(unix)]
            Some(Host::Unix(folder)) => folder.display().to_string(),
            None => self.config.get_hostaddrs().first().map(IpAddr::to_string).unwrap_or_default(),
        };
        let port = self.config.get_ports().first().copied().unwrap_or(5432);
        write!(formatter, "{host}:{port}/{}", self.config.get_dbname().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_reached_in_clear_unless_the_url_says_so() {
        for (url, mode) in [
            ("postgres://u:p@127.0.0.1/d", SslMode::Disable),
            (" postgresql://localhost:5433/d?sslmode=prefer ", SslMode::Disable),
            ("postgres://[::1]/d?sslmode=verify-full&connect_timeout=3", SslMode::Require),
            ("postgres://db.example.org/d", SslMode::Require),
            ("postgres://db.example.org/d?sslmode=prefer", SslMode::Require),
            ("postgres://localhost,db.example.org/d", SslMode::Require),
            ("postgres://localhost/d?hostaddr=192.0.2.1", SslMode::Require),
            ("postgres://db.example.org/d?sslmode=disable", SslMode::Disable),
        ] {
            assert_eq!(Address::parse(url, Path::new("")).unwrap().config.get_ssl_mode(), mode, "{url}");
        }
    }

    #[test]
    fn neither_an_address_nor_its_refusal_shows_the_password() {
        let address = Address::parse("postgres://ann:hunter2@localhost/chat", Path::new("")).unwrap();
        assert_eq!(address.to_string(), "localhost:5432/chat");
        for url in [
            "postgres://ann:top@hunter2@localhost/chat",
            "postgres://ann:5432?hunter2=@localhost/chat",
            "mysql://ann:hunter2@localhost/chat",
            "postgres://ann:hunter2@localhost:port/chat",
            "postgres://ann:hunter2@localhost/chat?sslmode=yes",
            "postgres://ann:hunter2@localhost/chat?sslrootcert=missing.pem",
            "postgres://ann:hunter2@localhost/chat?colour=red",
        ] {
            assert!(!Address::parse(url, Path::new("")).err().unwrap().to_string().contains("hunter2"));
        }
    }
}
