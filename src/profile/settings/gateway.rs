//! What stands under `[gateway]` in `config.toml`.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

/// Our users often run OpenClaw on its own port, 18789.
const USUAL_PORT: u16 = 18650;
const SHORTEST_MS: u32 = 20;

#[derive(Debug, Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GatewaySettings {
    /// Whether the screen starts it too.
    pub enabled: bool,
    pub listen: SocketAddr,
    pub allowed_origins: Vec<String>,
    pub max_buffered_bytes: usize,
    tick_interval_ms: u32,
    handshake_timeout_ms: u32,
    settle_ms: u32,
}

impl Default for GatewaySettings {
    fn default() -> Self {
        Self {
            enabled: false,
            listen: (Ipv4Addr::LOCALHOST, USUAL_PORT).into(),
            allowed_origins: Vec::new(),
            max_buffered_bytes: 1 << 20,
            tick_interval_ms: 30_000,
            handshake_timeout_ms: 10_000,
            settle_ms: 1_000,
        }
    }
}

impl GatewaySettings {
    pub fn tick_interval(&self) -> Duration {
        Duration::from_millis(self.tick_interval_ms.max(SHORTEST_MS).into())
    }

    /// How long a client has to outlive its reading of an event, for that to count as taken.
    pub fn settling_time(&self) -> Duration {
        Duration::from_millis(self.settle_ms.max(SHORTEST_MS).into())
    }

    pub fn handshake_limit(&self) -> Duration {
        Duration::from_millis(self.handshake_timeout_ms.max(SHORTEST_MS).into())
    }
}
