"""Mail from a seat that has ended, and the members' word for it."""

import json

from conversing import updates
from conversing.updates import mark, reference
from sealing.encoding import Json
from sealing.ledger import milliseconds
from support.groups import GroupCase

HOUR = 3_600_000


class LateMail(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.bob, self.as_bob = self.new_member("Bob")
        self.group = self.python_creates(self.as_bob.member())
        self.backdated = self.group.header(clock=1, time=1)
        self.first = self.bob.write("first", self.backdated)
        self.second = self.bob.write("second", self.backdated)
        self.alice.json("check")

    def test_it_counts_only_as_far_as_another_member_vouches(self) -> None:
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        self.bob.tell(updates.edit(self.first.id, "edited", at=5), self.backdated)
        self.bob.tell(updates.react(reference(self.first.id), "👍", at=6), self.backdated)
        self.bob.tell(updates.delete(self.second.id), self.backdated)
        third = self.bob.write("third", self.backdated)
        self.bob.write("never vouched for", self.backdated)
        marks = [
            mark("edit", self.first.id, "5", "edited"),
            mark("react", self.first.id, self.bob.openid, "6", "true", "👍"),
            mark("delete", self.second.id),
            mark("message", third.id, "", "third"),
        ]
        self.bob.tell(updates.vouch(self.bob.openid, 1, 0, marks), self.backdated)
        self.assertEqual(self.texts(), ["first", "second"])
        self.assertEqual(self.alice_shows("reactions", "Launch"), [[], []])
        [question] = self.told("ask")
        self.assertLess(set(marks), set(question["marks"]))

        self.python.tell(updates.vouch(self.bob.openid, 1, question["ended"], marks), self.group.header())
        self.assertEqual(self.texts(), ["edited", "", "third"])
        self.assertEqual(self.alice_shows("reactions", "Launch")[0], [{"emoji": "👍", "by": [self.bob.openid]}])

    def test_she_vouches_once_she_knows_of_the_ending_and_not_for_her_own_deletion(self) -> None:
        self.alice.json("delete", self.second.id, "--for-me", "--yes")
        had = mark("message", self.first.id, "", "first")
        self.python_asks(milliseconds(), had, mark("delete", self.second.id), mark("delete", self.first.id))
        self.assertEqual(self.told("vouch"), [])
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        self.alice.json("check")
        self.assertEqual([answer["marks"] for answer in self.told("vouch")], [[had]])

    def test_whoever_hears_late_takes_out_what_came_since_and_vouches_for_nothing(self) -> None:
        self.bob.tell(updates.react(reference(self.first.id), "👍", at=6), self.backdated)
        removal = self.group.remove(self.creator, self.as_bob.member(), time=milliseconds() - HOUR)
        self.python.tell(self.group.records_body([removal]))
        self.python_asks(removal["time"], mark("react", self.first.id, self.bob.openid, "6", "true", "👍"))
        self.assertEqual(self.texts(), [])
        self.assertEqual(self.told("vouch"), [])

    def test_a_leave_that_is_dated_tomorrow_holds_from_now(self) -> None:
        leave = self.group.leave(self.as_bob, time=milliseconds() + 24 * HOUR)
        self.python.tell(self.group.records_body([leave]))
        self.bob.tell(updates.delete(self.first.id), self.backdated)
        self.assertEqual(self.texts(), ["first", "second"])

    def test_a_copy_needs_its_authors_late_mail_and_an_admin_or_two_members(self) -> None:
        (cy, as_cy), (di, as_di) = self.new_member("Cy"), self.new_member("Di")
        self.python_shares(self.group, self.group.add(self.creator, as_cy.member(), as_di.member()))
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        self.bob.tell(updates.delete(self.first.id), self.backdated)
        named, unnamed = (
            updates.copy(self.bob.openid, each.id, self.backdated, "edited", 5) for each in [self.first, self.second]
        )
        self.python.tell(unnamed, self.group.header())
        cy.tell(named, self.group.header())
        cy.tell(named, self.group.header())
        self.assertEqual(self.texts(), ["first", "second"])
        di.tell(named, self.group.header())
        self.assertEqual(self.texts(), ["edited", "second"])

    def test_a_newcomer_gets_no_copy_from_before(self) -> None:
        earlier = self.bob.write("earlier", self.group.header())
        cy, as_cy = self.new_member("Cy")
        self.python_shares(self.group, self.group.add(self.creator, as_cy.member()))
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        for member in [cy, self.python]:
            question = updates.ask(self.bob.openid, 1, milliseconds(), [], [mark("id", earlier.id)])
            member.tell(question, self.group.header())
        self.alice.json("check")
        self.assertEqual([copy["body"] for copy in self.told("copy")], ["earlier"])
        self.assertEqual([message for message in cy.messages() if "earlier" in message.body], [])

    def python_asks(self, ended: int, *marks: str) -> None:
        self.python.tell(updates.ask(self.bob.openid, 1, ended, list(marks), []), self.group.header())
        self.alice.json("check")

    def told(self, kind: str) -> list[Json]:
        bodies = [json.loads(message.body) for message in self.python.messages() if message.aside and message.body]
        return [body for body in bodies if body.get("update") == kind]

    def texts(self) -> list[str]:
        return self.alice_shows("text", self.group.id)
