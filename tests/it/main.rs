//! Tests that drive the real binary.

mod support;
