//! Other programs' files, as bytes in and plain values out.

pub mod address_book;
pub mod archive;
pub mod columns;
pub mod ics;
pub mod phone;
mod quoted_printable;
