"""Random sets of records, honest and not, must come to the same group in Python and in the binary."""

import os
from dataclasses import replace
from random import Random

from conversing.groups import Author, Group
from support.groups import GroupCase, expected_outline, outline

SEED = int(os.environ.get("OCEAN_CHAT_SEED", "1"))
GROUPS = 40
RECORDS = 25


class RandomRecords(GroupCase):
    def test_both_come_to_the_same_name_members_admins_and_digest(self) -> None:
        random = Random(SEED)
        people = [self.new_author(name) for name in "ABCDE"]
        groups = [self.random_group(random, people) for _ in range(GROUPS)]
        for group in groups:
            later = random.sample(group.records[1:], len(group.later))
            self.python.tell(group.records_body([group.first, *later]))
        self.alice.json("check")
        for index, group in enumerate(groups):
            with self.subTest(seed=SEED, group=index):
                self.assertEqual(outline(self.alice.json("group", "show", group.id)), expected_outline(group))
                self.alice.json("send", group.id, "which digest?")
                [message] = [message for message in self.python.messages() if not message.aside]
                self.assertEqual(message.header["group"]["digest"], group.state.digest)

    def random_group(self, random: Random, people: list[Author]) -> Group:
        """Alice and Python stay plain members, so that she hears him out."""
        bystanders = [self.alice_member, self.creator.member()]
        group = Group.create(people[0], "First", [*bystanders, *(each.member() for each in people[1:3])])
        # Clocks never tie, since ties go by ids, which no seed decides.
        clocks = random.sample(range(1, 1000), RECORDS)
        for clock in sorted(clocks) if random.random() < 0.5 else clocks:
            write_at_random(random, group, people, group.first["clock"] + clock)
        return group


def write_at_random(random: Random, group: Group, people: list[Author], clock: int) -> None:
    change = random.choices(["add", "remove", "rename", "promote", "demote", "leave"], [5, 4, 3, 5, 2, 2])[0]
    grants = [record for record in group.records if record["change"] in ("create", "promote")]
    grant = group.first if change in ("promote", "demote") and random.random() < 0.9 else random.choice(grants)
    holder = next(each for each in people if each.address == grant.offered[0].address)
    admin = holder if random.random() < 0.9 else random.choice(people)
    target = random.choice(people if random.random() < 0.3 else people[1:])
    if random.random() < 0.05:
        admin = replace(admin, keys=random.choice(people).keys)
    if random.random() < 0.1:
        target = replace(target, keys=random.choice(people).keys)
    seat = 1 if target.address == people[0].address else random.choice([1, 1, 2, 2, 3])
    kept = [act for act in group.acts_of(target.address) if random.random() < 0.7]
    match change:
        case "add":
            group.add(admin, target.member(seat), grant=grant.id, clock=clock)
        case "remove":
            group.remove(admin, target.member(seat), grant=grant.id, clock=clock, kept=kept)
        case "rename":
            group.rename(admin, f"Name {len(group.later)}", grant=grant.id, clock=clock)
        case "promote":
            group.promote(admin, target.member(seat), grant=grant.id, clock=clock)
        case "demote":
            group.demote(admin, target.address, grant=grant.id, clock=clock, kept=kept)
        case "leave":
            group.leave(target, seat, clock=clock, kept=kept)
