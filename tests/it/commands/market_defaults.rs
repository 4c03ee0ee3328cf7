//! Safe defaults.
