//! Where a server is.

use reqwest::Url;

use super::api;
use crate::error::{Error, Result};
use crate::text;

const PUBLIC: &str = "https://ai-t.ihaola.com.cn/api/l0";

/// A server's base URL, with no slash at the end.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct HubUrl(String);

impl HubUrl {
    pub fn public() -> Self {
        Self(PUBLIC.to_owned())
    }

    /// Reads an address as people type it. With no path it gets the API's; with no scheme it is `http://`
    /// only if it names a port or an IP address, as a hub on a local network does.
    pub fn parse(typed: &str) -> Result<Self> {
        let typed: String = typed.trim().chars().map(text::narrow).collect();
        let url = if typed.contains("://") {
            Url::parse(&typed).ok()
        } else {
            let local = |url: &Url| url.port().is_some_and(|port| port != 443) || url.domain().is_none_or(is_localhost);
            let plain = Url::parse(&format!("http://{typed}")).ok();
            plain.filter(local).or_else(|| Url::parse(&format!("https://{typed}")).ok())
        };
        let usable = |url: &Url| {
            let bare = url.query().is_none() && url.fragment().is_none() && url.username().is_empty();
            matches!(url.scheme(), "http" | "https") && bare
        };
        let mut url = url.filter(usable).ok_or_else(|| Error::usage(phrase!("error.hub_address", address = typed)))?;
        if url.path() == "/" {
            url.set_path(api::BASE_PATH);
        }
        Ok(Self(url.as_str().trim_end_matches('/').to_owned()))
    }

    /// Where the server names its services: at its root, whatever the API's path.
    pub(super) fn services(&self) -> Option<Url> {
        Url::parse(&self.0).ok()?.join("/.well-known/oceanbus-services.json").ok()
    }

    pub(super) fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    pub fn is_loopback(&self) -> bool {
        let url = Url::parse(&self.0).ok();
        url.as_ref().and_then(Url::host_str).is_some_and(|host| {
            is_localhost(host)
                || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
        })
    }

    /// Whether it is reached over TLS and known by its key, as every `http://` address beyond this machine is.
    pub fn is_pinned(&self) -> bool {
        !self.is_https() && !self.is_loopback()
    }

    /// Where requests go: for a pinned hub, to the same port over TLS.
    pub(super) fn dialled(&self) -> Result<Self> {
        if !self.is_pinned() {
            return Ok(self.clone());
        }
        let over_tls = |mut url: Url| {
            let port = url.port_or_known_default();
            url.set_scheme("https").ok()?;
            url.set_port(port).ok()?;
            Some(Self(url.as_str().trim_end_matches('/').to_owned()))
        };
        let dialled = Url::parse(&self.0).ok().and_then(over_tls);
        dialled.ok_or_else(|| Error::failed(phrase!("error.hub_address", address = self)))
    }
}

fn is_localhost(host: &str) -> bool {
    host == "localhost"
}

impl std::fmt::Display for HubUrl {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, meant, pinned) in [
            ("127.0.0.1:18651", "http://127.0.0.1:18651/api/l0", false),
            (" http://localhost:9/api/l0/ ", "http://localhost:9/api/l0", false),
            ("http://[::1]:9", "http://[::1]:9/api/l0", false),
            ("chat.example.org", "https://chat.example.org/api/l0", false),
            ("192.0.2.7：18651", "http://192.0.2.7:18651/api/l0", true),
            ("http://127.0.0.1.example.org/bus", "http://127.0.0.1.example.org/bus", true),
        ] {
            let url = HubUrl::parse(typed).unwrap();
            assert_eq!((url.to_string().as_str(), url.is_pinned()), (meant, pinned));
        }
        for typed in ["", "ftp://example.org", "two words", "http://user:secret@example.org"] {
            assert!(HubUrl::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn only_this_machine_is_dialled_without_tls_and_the_port_stays() {
        for (typed, dialled) in [
            ("localhost:9", "http://localhost:9/api/l0"),
            ("192.0.2.7:18651", "https://192.0.2.7:18651/api/l0"),
            ("http://chat.example.org", "https://chat.example.org:80/api/l0"),
            ("http://[2001:db8::7]:443/bus", "https://[2001:db8::7]/bus"),
            ("chat.example.org", "https://chat.example.org/api/l0"),
        ] {
            assert_eq!(HubUrl::parse(typed).unwrap().dialled().unwrap().to_string(), dialled);
        }
    }
}
