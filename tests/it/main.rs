//! Tests that drive the real binary.

// Tells clippy that the helpers are test code too.
#[cfg(test)]
mod support;

#[cfg(test)]
#[cfg(unix)]
mod agents;
#[cfg(test)]
mod commands;

#[cfg(test)]
mod gateway;

#[cfg(test)]
mod house_rules;

#[cfg(test)]
mod mcp;

#[cfg(test)]
mod screen;
