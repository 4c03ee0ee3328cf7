//! Whether requests go through the proxy that the environment names.
//!
//! Everything that leaves this machine is TLS, so a proxy sees only a tunnel. A pinned hub on the local network is
//! still reached directly, because a proxy is there for the way out and seldom knows the way back in.

use std::net::IpAddr;

use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use if_addrs::IfAddr;
use reqwest::{ClientBuilder, Url};
use tokio_rustls::rustls::pki_types::ServerName;

use super::address::HubUrl;
use super::reply::{BusError, Obstacle};

#[derive(Clone)]
pub struct ProxyUse(Option<Intercept>);

impl ProxyUse {
    /// `dialled` is where the requests to `hub` go.
    pub fn for_server(hub: &HubUrl, dialled: &HubUrl) -> Self {
        if hub.is_loopback() {
            return Self(None);
        }
        let matcher = Matcher::from_env();
        let proxy_for = |url: &HubUrl| matcher.intercept(&url.to_string().parse().ok()?);
        if hub.is_https() {
            return Self(proxy_for(hub));
        }
        // Whoever names a SOCKS proxy for `http://` addresses, such as Tor, must not find it bypassed.
        let proxy = Self(proxy_for(hub).filter(is_socks).or_else(|| proxy_for(dialled)));
        // Only its name tells a proxy's handshake from the hub's. Where they share one, the hub's machine is in reach.
        let hub_name = Url::parse(&hub.to_string()).ok().and_then(|url| server_name(url.host_str()?));
        let shares_a_name = proxy.tls_name().is_some_and(|name| Some(name) == hub_name);
        if proxy.0.is_none() || shares_a_name || is_on_local_network(hub) { Self(None) } else { proxy }
    }

    pub fn apply(&self, builder: ClientBuilder) -> reqwest::Result<ClientBuilder> {
        let Some(chosen) = &self.0 else { return Ok(builder.no_proxy()) };
        let mut proxy = reqwest::Proxy::all(chosen.uri().to_string())?;
        if let Some((user, password)) = chosen.raw_auth() {
            proxy = proxy.basic_auth(user, password);
        }
        if let Some(header) = chosen.basic_auth() {
            proxy = proxy.custom_http_auth(header.clone());
        }
        Ok(builder.proxy(proxy))
    }

    /// The name in the proxy's own certificate, if it is itself reached over TLS.
    pub fn tls_name(&self) -> Option<ServerName<'static>> {
        let proxy = self.0.as_ref().filter(|proxy| proxy.uri().scheme_str() == Some("https"))?;
        server_name(proxy.uri().host()?)
    }

    /// Names the proxy in a failure to get an answer. Its address here has no user name or password.
    pub fn explain(&self, error: BusError) -> BusError {
        let Some(proxy) = &self.0 else { return error };
        let proxy = proxy.uri().to_string().trim_end_matches('/').to_owned();
        let with_proxy = |words, cause: String| tr!(words, cause = cause, proxy = proxy);
        match error {
            BusError::Unreachable(Obstacle::Network(cause)) => {
                BusError::Unreachable(Obstacle::Network(with_proxy(key!("bus.through_proxy"), cause)))
            }
            BusError::Unreachable(Obstacle::Untrusted(cause)) => {
                BusError::Unreachable(Obstacle::Untrusted(with_proxy(key!("tls.through_proxy"), cause)))
            }
            BusError::Unknown(cause) => BusError::Unknown(with_proxy(key!("bus.through_proxy"), cause)),
            other => other,
        }
    }
}

fn is_socks(proxy: &Intercept) -> bool {
    proxy.uri().scheme_str().is_some_and(|scheme| scheme.starts_with("socks"))
}

fn server_name(host: &str) -> Option<ServerName<'static>> {
    ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).ok()
}

fn is_on_local_network(hub: &HubUrl) -> bool {
    let Ok(url) = Url::parse(&hub.to_string()) else { return false };
    // Such a name must never reach a name server (RFC 7686).
    if url.domain().is_some_and(|name| name.ends_with(".onion")) {
        return false;
    }
    let addresses = url.socket_addrs(|| None).unwrap_or_default();
    addresses.iter().map(|address| address.ip().to_canonical()).any(|ip| is_private(ip) || shares_a_subnet(ip))
}

fn is_private(ip: IpAddr) -> bool {
    let is_this_machine = ip.is_loopback() || ip.is_unspecified();
    is_this_machine
        || match ip {
            IpAddr::V4(ip) => {
                // 100.64.0.0/10, which mesh VPNs use.
                let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
                ip.is_private() || ip.is_link_local() || is_shared
            }
            IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
        }
}

/// Some campuses and most IPv6 networks give their machines public addresses.
fn shares_a_subnet(ip: IpAddr) -> bool {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().any(|interface| match (&interface.addr, ip) {
        (IfAddr::V4(own), IpAddr::V4(ip)) => own.ip & own.netmask == ip & own.netmask,
        (IfAddr::V6(own), IpAddr::V6(ip)) => own.ip & own.netmask == ip & own.netmask,
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_ranges_are_told_from_public_ones() {
        for ip in ["10.1.2.3", "172.31.0.1", "192.168.1.20", "100.100.1.1", "169.254.7.7", "fd00::7", "fe80::1"] {
            assert!(is_private(ip.parse().unwrap()), "{ip}");
        }
        for ip in ["172.32.0.1", "100.128.0.1", "203.0.113.7", "2001:db8::7"] {
            assert!(!is_private(ip.parse().unwrap()), "{ip}");
        }
    }
}
