//! Whether requests go through the proxy that the environment names.
//!
//! HTTPS may use any proxy, which sees only a tunnel. Plain HTTP shows the key to whoever carries it, so it is never
//! handed to an HTTP proxy, and to a SOCKS proxy only when it has to leave the local network anyway.

use std::net::IpAddr;

use hyper_util::client::proxy::matcher::Matcher;
use if_addrs::IfAddr;
use reqwest::Url;

use super::address::HubUrl;
use super::reply::BusError;

/// A proxy's address here has no user name or password.
#[derive(Debug, Clone, PartialEq)]
pub enum ProxyUse {
    None,
    Through(String),
    /// The server is far away, and this proxy would have read the key.
    Avoided(String),
}

impl ProxyUse {
    pub fn for_server(hub: &HubUrl) -> Self {
        if hub.is_loopback() {
            return Self::None;
        }
        let destination = hub.to_string().parse().ok();
        let Some(proxy) = destination.and_then(|uri| Matcher::from_env().intercept(&uri)) else {
            return Self::None;
        };
        let address = proxy.uri().to_string().trim_end_matches('/').to_owned();
        if hub.is_encrypted() {
            Self::Through(address)
        } else if is_on_local_network(hub) {
            Self::None
        } else if address.starts_with("socks") {
            Self::Through(address)
        } else {
            Self::Avoided(address)
        }
    }

    /// Names the proxy in a failure to get an answer.
    pub fn explain(&self, error: BusError) -> BusError {
        let with_proxy = |cause: String| match self {
            Self::None => cause,
            Self::Through(proxy) => tr!("bus.through_proxy", cause = cause, proxy = proxy),
            Self::Avoided(proxy) => tr!("bus.proxy_avoided", cause = cause, proxy = proxy),
        };
        match error {
            BusError::Unreachable(cause) => BusError::Unreachable(with_proxy(cause)),
            BusError::Unknown(cause) => BusError::Unknown(with_proxy(cause)),
            other => other,
        }
    }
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
