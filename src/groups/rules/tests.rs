use super::*;
use crate::groups::wire::{Record, Signed};

/// One member's copy of the records. Nothing is signed.
#[derive(Clone)]
struct Replica(Vec<Entry>);

fn identity(name: &str) -> String {
    format!("{name:_<43}")
}

fn member(name: &str, seat: u32) -> Member {
    Member { address: OpenId::new(name), identity: identity(name), name: name.into(), seat }
}

impl Replica {
    /// Ann has made it, and has named Bo and then Cy as admins.
    fn new() -> Self {
        let mut replica = Self(Vec::new());
        let members = ["ann", "bo", "cy", "di"].map(|name| member(name, 1)).into();
        replica.sign("ann", None, 1, Change::Create { name: "Team".into(), nonce: 0, members });
        for name in ["bo", "cy"] {
            replica.act("ann", Change::Promote { member: member(name, 1) });
        }
        replica
    }

    fn state(&self) -> Membership<'_> {
        Membership::of(&self.0).unwrap()
    }

    fn sign(&mut self, author: &str, grant: Option<RecordId>, clock: i64, change: Change) {
        let group = self.0.first().map(Entry::group);
        let record = Record {
            group,
            author: OpenId::new(author),
            identity: identity(author),
            clock,
            time: clock,
            grant,
            change,
        };
        let signed = Signed { record: serde_json::to_string(&record).unwrap(), signature: String::new() };
        self.0.push(Entry::read(signed).unwrap());
    }

    fn act(&mut self, author: &str, change: Change) {
        let grant = self.state().grant_of(&OpenId::new(author)).cloned();
        let grant = grant.filter(|_| !matches!(change, Change::Leave { .. }));
        let clock = self.0.iter().map(|entry| entry.record.clock).max().unwrap() + 1;
        self.sign(author, grant, clock, change);
    }

    fn add(&mut self, author: &str, name: &str) {
        let seat = self.state().last_seat(&OpenId::new(name)) + 1;
        self.act(author, Change::Add { members: vec![member(name, seat)] });
    }

    fn remove(&mut self, author: &str, name: &str) {
        let address = OpenId::new(name);
        let seat = self.state().last_seat(&address).max(1);
        let kept = self.state().acts_of(&address);
        self.act(
            author,
            if author == name { Change::Leave { seat, kept } } else { Change::Remove { address, seat, kept } },
        );
    }

    fn merged(&self, other: &Self) -> Self {
        let mut all = self.clone();
        all.0.extend(other.0.iter().filter(|entry| !self.0.contains(entry)).cloned());
        all
    }

    /// Admins have a star.
    fn members(&self) -> String {
        let seats = self.state().seats.into_iter().filter(|seat| seat.role != Role::Former);
        let names: Vec<_> = seats.map(|it| format!("{}{}", it.name, if it.is_admin() { "*" } else { "" })).collect();
        names.join(" ")
    }
}

#[test]
fn a_removal_wins_over_an_addition_that_it_has_not_seen_and_a_later_one_seats_them_again() {
    let mut one = Replica::new();
    let mut other = one.clone();
    one.add("bo", "ed");
    other.add("cy", "ed");
    other.remove("cy", "ed");
    let mut both = one.merged(&other);
    assert_eq!(both.members(), "ann* bo* cy* di");
    both.add("bo", "ed");
    assert_eq!(both.members(), "ann* bo* cy* di ed");
}

#[test]
fn what_an_admin_does_unseen_by_their_remover_is_void_whatever_its_date() {
    let mut honest = Replica::new();
    honest.add("cy", "ed");
    let mut removed = honest.clone();
    honest.remove("bo", "cy");
    let grant = removed.state().grant_of(&OpenId::new("cy")).cloned();
    removed.sign("cy", grant.clone(), 2, Change::Add { members: vec![member("mal", 1)] });
    removed.sign("cy", grant, 99, Change::Rename { name: "Mine".into() });
    removed.remove("cy", "di");
    removed.remove("cy", "bo");
    let both = honest.merged(&removed);
    assert_eq!((both.members().as_str(), both.state().name.as_str()), ("ann* bo* di ed", "Team"));
}

#[test]
fn nobody_acts_beyond_their_right() {
    let mut group = Replica::new();
    let digest = group.state().digest();
    let anns = group.state().grant_of(&OpenId::new("ann")).cloned();
    group.add("di", "mal");
    group.sign("di", anns, 9, Change::Rename { name: "Mine".into() });
    group.act("bo", Change::Promote { member: member("di", 1) });
    group.act("mal", Change::Leave { seat: 1, kept: Vec::new() });
    assert_eq!(group.state().digest(), digest);

    group.remove("bo", "ann");
    group.remove("cy", "bo");
    assert_eq!((group.members().as_str(), group.state().name.as_str()), ("ann* bo* cy* di", "Team"));
    let may_remove = |admin, member| group.state().may_remove(&OpenId::new(admin), &OpenId::new(member));
    assert!(may_remove("bo", "cy") && may_remove("cy", "di"));
    assert!(!may_remove("cy", "bo") && !may_remove("bo", "ann") && !may_remove("di", "di"));
}

#[test]
fn the_group_goes_on_without_its_creator_and_an_admin_who_comes_back_is_a_member() {
    let mut group = Replica::new();
    group.remove("ann", "ann");
    group.remove("bo", "cy");
    group.add("bo", "cy");
    group.add("bo", "ann");
    assert_eq!(group.members(), "bo* di cy ann");
}

#[test]
fn a_demoted_admin_can_be_named_again() {
    let mut group = Replica::new();
    group.act("ann", Change::Demote { address: OpenId::new("bo"), kept: Vec::new() });
    assert_eq!(group.members(), "ann* bo cy* di");
    group.act("ann", Change::Promote { member: member("bo", 1) });
    group.add("bo", "ed");
    assert_eq!(group.members(), "ann* bo* cy* di ed");
}

#[test]
fn additions_that_cross_never_take_it_past_its_size() {
    let mut group = Replica::new();
    for admin in ["bo", "cy"] {
        group.act(admin, Change::Add { members: (0..60).map(|it| member(&format!("{admin}{it}"), 1)).collect() });
    }
    assert_eq!(group.members().split(' ').count(), MOST_MEMBERS);
}

#[test]
fn the_order_of_the_records_changes_nothing_and_the_counted_ones_say_it_all() {
    let names = ["ann", "bo", "cy", "di", "ed", "fay"];
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut replicas = vec![Replica::new(); names.len()];
        for step in 0..25 {
            let own = random.usize(..names.len());
            let other = random.usize(..names.len());
            let address = OpenId::new(names[other]);
            let seat = replicas[own].state().last_seat(&address).max(1);
            let kept = replicas[own].state().acts_of(&address);
            match random.u8(..7) {
                0 => replicas[own].add(names[own], names[other]),
                1 => replicas[own].remove(names[own], names[other]),
                2 => replicas[own].act(names[own], Change::Rename { name: format!("Name {step}") }),
                3 => replicas[own].act(names[own], Change::Promote { member: member(names[other], seat) }),
                4 => replicas[own].act(names[own], Change::Demote { address, kept }),
                _ => replicas[own] = replicas[own].merged(&replicas[other]),
            }
        }
        let all = replicas.iter().fold(Replica::new(), |all, replica| all.merged(replica));
        let state = all.state();
        let mut counted = Replica(state.counted.iter().copied().cloned().collect());
        random.shuffle(&mut counted.0);
        let again = counted.state();
        assert_eq!((&again.seats, &again.name, again.digest()), (&state.seats, &state.name, state.digest()), "{seed}");
    }
}
