//! Which English given names are forms of one another, as Bob and Robbie are of Robert.

use std::collections::HashMap;
use std::sync::LazyLock;

static GROUPS: LazyLock<HashMap<&str, Vec<usize>, foldhash::fast::RandomState>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/names/en-nicknames.txt").lines().filter(|line| !line.starts_with('#'));
    let mut groups: HashMap<_, Vec<_>, _> = HashMap::default();
    for (group, line) in lines.enumerate() {
        for name in line.split_whitespace() {
            groups.entry(name).or_default().push(group);
        }
    }
    groups
});

/// A number for each given name that this one, in lower case, may be a form of.
pub fn given_names(name: &str) -> &'static [usize] {
    GROUPS.get(name).map_or(&[], Vec::as_slice)
}

pub fn are_forms_of_one_name(one: &str, other: &str) -> bool {
    let theirs = given_names(other);
    given_names(one).iter().any(|name| theirs.contains(name))
}
