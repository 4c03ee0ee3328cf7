mod chunks;
mod files;
mod pushes;

pub use files::{FileKey, StoredFile, no_file};
pub use pushes::Push;
