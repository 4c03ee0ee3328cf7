mod chunks;
mod files;
mod pushes;

pub use files::{FileKey, StoredFile};
pub use pushes::Push;
