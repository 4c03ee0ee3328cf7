//! Reading a typed list of those to meet.

use crate::messaging::Party;
use crate::profile::Context;

const COMMAS: [char; 5] = [',', '，', '、', ';', '；'];
/// These also part two names, unless they are inside one.
const CONJUNCTIONS: [&str; 4] = [" and ", "&", "和", "跟"];
/// More than a group can hold. The rest stays one name, which is then asked about.
const MOST_NAMES: usize = 100;

/// A name as it was typed, and whom it means if that is exactly one person or group.
pub type Named = (String, Option<Party>);

/// One of the `chosen` is meant for as long as the list holds their name, since a namesake's is the same.
pub fn read(cx: &Context, chosen: &[Party], typed: &str) -> Vec<Named> {
    let mut unused = chosen.to_vec();
    let mut find = |name: &str| -> Named {
        let party = match unused.iter().position(|party| party.name() == name.trim()) {
            Some(index) => Some(unused.remove(index)),
            None => cx.addressee(name).ok(),
        };
        (name.trim().to_owned(), party)
    };
    let is_filled = |name: &&str| !name.trim().is_empty();
    if let whole @ (_, Some(_)) = find(typed) {
        return vec![whole];
    }
    let mut names = Vec::new();
    for piece in typed.splitn(MOST_NAMES, COMMAS).filter(is_filled) {
        match (find(piece), CONJUNCTIONS.into_iter().find(|word| piece.contains(word))) {
            ((_, None), Some(word)) => names.extend(piece.splitn(MOST_NAMES, word).filter(is_filled).map(&mut find)),
            (named, _) => names.push(named),
        }
    }
    names
}

/// Everyone, once every name is settled.
pub fn parties(names: &[Named]) -> Option<Vec<Party>> {
    names.iter().map(|(_, party)| party.clone()).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
}
