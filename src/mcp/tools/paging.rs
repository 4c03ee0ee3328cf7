//! A model pages with a cursor, which stands for an operation's offset or position.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::ops::Limit;

pub const PAGE: Limit = Limit::Most(20);

pub fn read_cursor<T: FromStr>(cursor: Option<&str>) -> Result<Option<T>> {
    let read = |cursor: &str| cursor.parse().map_err(|_| Error::in_field("cursor", phrase!("mcp.bad_cursor")));
    cursor.filter(|cursor| !cursor.is_empty()).map(read).transpose()
}

pub fn cursor(next: Option<impl ToString>) -> Option<String> {
    next.map(|next| next.to_string())
}
