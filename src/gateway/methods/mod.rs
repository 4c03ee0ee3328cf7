//! The registry. Each file declares the methods of one subject, and lists them in its `all`.

mod openclaw;
mod system;

use std::sync::LazyLock;

use super::method::Entry;

pub fn all() -> &'static [Entry] {
    static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let subjects = [system::all(), openclaw::all()];
        subjects.into_iter().flatten().collect()
    });
    &ALL
}
