//! What the hub counts for Prometheus. No figure names an agent.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

const PREFIX: &str = "ocean_hub";

/// Of the whole database.
pub struct Totals {
    pub agents: i64,
    pub unfetched_bytes: i64,
    pub file_bytes: i64,
}

pub struct Metrics {
    registry: Registry,
    replies: Family<[(&'static str, u16); 1], Counter>,
    store_seconds: Histogram,
    pub messages_given_out: Counter,
    pub connections: Gauge,
    pub waiting_syncs: Gauge,
    messages_stored: Counter,
}

/// Holds a gauge one higher while it lives.
pub struct Counted(Gauge);

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix(PREFIX);
        let replies = Family::default();
        registry.register("replies", "Replies by HTTP status", replies.clone());
        let store_seconds = Histogram::new(exponential_buckets(0.0005, 2.0, 14));
        registry.register("store_seconds", "How long a message took to store", store_seconds.clone());
        let mut counter = |name, help| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        };
        let messages_stored = counter("messages_stored", "Messages accepted, without repeats");
        let messages_given_out = counter("messages_given_out", "Messages in replies to syncs");
        let mut gauge = |name, help| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        Self {
            connections: gauge("connections", "Open connections"),
            waiting_syncs: gauge("waiting_syncs", "Syncs that wait for mail"),
            registry,
            replies,
            store_seconds,
            messages_stored,
            messages_given_out,
        }
    }

    pub fn count_reply(&self, status: StatusCode) {
        self.replies.get_or_create(&[("status", status.as_u16())]).inc();
    }

    pub fn count_stored(&self, took: Duration) {
        self.messages_stored.inc();
        self.store_seconds.observe(took.as_secs_f64());
    }

    /// In the OpenMetrics format. Without `totals`, the database has not answered.
    pub fn text(&self, totals: Option<Totals>) -> String {
        let mut database = Registry::with_prefix(PREFIX);
        let mut add = |name, help, value: i64| database.register(name, help, ConstGauge::new(value));
        add("database_up", "Whether the database answered", totals.is_some().into());
        if let Some(Totals { agents, unfetched_bytes, file_bytes }) = totals {
            add("agents", "Agents in the database", agents);
            add("unfetched_bytes", "Mail in the database", unfetched_bytes);
            add("file_bytes", "Room reserved for files in the database", file_bytes);
        }
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = encode_registry(&mut text, &self.registry).and_then(|()| encode(&mut text, &database));
        text
    }
}

impl Counted {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
