//! Printing JSON while it is being made, for a result that may be too long to hold.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::console::Console;
use crate::error::{Error, Result};
use crate::text::inert_json;

const BYTES_AT_ONCE: usize = 64 << 10;

impl Console {
    pub fn long_json(self, value: &impl Serialize) -> Result<()> {
        let mut out = BufWriter::with_capacity(BYTES_AT_ONCE, InertJson(self));
        let mut print = || {
            serde_json::to_writer(&mut out, value)?;
            out.write_all(b"\n")?;
            out.flush()
        };
        print().map_err(|cause| Error::failed(cause.to_string()))
    }
}

/// Each write is whole characters, since neither the serialiser nor the buffer splits one.
struct InertJson(Console);

impl Write for InertJson {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let json = String::from_utf8(bytes.to_vec()).map_err(io::Error::other)?;
        self.0.write(&inert_json(json)).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
