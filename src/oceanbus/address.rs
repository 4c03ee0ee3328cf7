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

    /// Reads an address as people type it. With no path it gets the API's; with no scheme it is plain HTTP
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

    pub fn is_encrypted(&self) -> bool {
        self.0.starts_with("https:")
    }

    pub fn is_loopback(&self) -> bool {
        let url = Url::parse(&self.0).ok();
        url.as_ref().and_then(Url::host_str).is_some_and(|host| {
            is_localhost(host)
                || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
        })
    }

    /// What to tell a user whose key and messages cross a network in the clear.
    pub fn warning(&self) -> Option<String> {
        (!self.is_encrypted() && !self.is_loopback()).then(|| tr!("warning.plain_http", hub = self))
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
        for (typed, meant, warned) in [
            ("127.0.0.1:18651", "http://127.0.0.1:18651/api/l0", false),
            (" http://localhost:9/api/l0/ ", "http://localhost:9/api/l0", false),
            ("http://[::1]:9", "http://[::1]:9/api/l0", false),
            ("chat.example.org", "https://chat.example.org/api/l0", false),
            ("192.0.2.7：18651", "http://192.0.2.7:18651/api/l0", true),
            ("http://127.0.0.1.example.org/bus", "http://127.0.0.1.example.org/bus", true),
        ] {
            let url = HubUrl::parse(typed).unwrap();
            assert_eq!((url.to_string().as_str(), url.warning().is_some()), (meant, warned));
        }
        for typed in ["", "ftp://example.org", "two words", "http://user:secret@example.org"] {
            assert!(HubUrl::parse(typed).is_err(), "{typed}");
        }
    }
}
