"""Mail from a seat that has ended, and the members' word for it."""

import json
from dataclasses import replace

from conversing import updates
from conversing.updates import mark, reference
from sealing.encoding import Json
from sealing.ledger import milliseconds, new_message
from support.groups import GroupCase

HOUR = 3_600_000


class LateMail(GroupCase):
    def setUp(self) -> None:
        super().setUp()
        self.bob, self.as_bob = self.new_member("Bob")
        self.group = self.python_creates(self.as_bob.member())
        self.backdated = self.group.header(clock=1, time=1)
        self.first = self.bob.write("first", self.group.header())
        self.second = self.bob.write("second", self.group.header())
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

    def test_one_member_cannot_pass_for_two(self) -> None:
        (cy, as_cy), (di, as_di) = self.new_member("Cy"), self.new_member("Di")
        self.python_shares(self.group, self.group.add(self.creator, as_cy.member(), as_di.member()))
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        self.bob.tell(updates.delete(self.first.id), self.backdated)
        forged = updates.copy(self.bob.openid, self.first.id, self.backdated, "forged", 5)
        di.tell(forged, self.group.header())
        self.python_shares(self.group, self.group.remove(self.creator, as_di.member()))
        self.python.tell(updates.edit(mark(forged), "waits under the copy's digest"))
        cy.tell(forged, self.group.header())
        self.assertEqual(self.texts(), ["first", "second"])

    def test_an_admin_cannot_rewrite_what_its_author_has_not_changed(self) -> None:
        self.bob.tell(updates.edit(self.first.id, "edited", at=4), self.backdated)
        removal = self.group.remove(self.creator, self.as_bob.member(), time=milliseconds() - HOUR, clock=2**49)
        self.python.tell(self.group.records_body([removal]))
        unaware = self.bob.write("unaware", self.backdated)
        for message in [self.first, self.second, unaware]:
            self.python.tell(
                updates.copy(self.bob.openid, message.id, self.backdated, "forged", 5), self.group.header()
            )
        self.assertEqual(self.texts(), [])

    def test_a_false_date_takes_out_three_days_at_most(self) -> None:
        old = replace(new_message("old", self.group.header()), time=milliseconds() - 96 * HOUR)
        lost = self.bob.ledger.carry(old)
        self.bob.send(replace(self.bob.ledger.receipt(), messages=lost.messages))
        removal = self.group.remove(self.creator, self.as_bob.member(), time=1, clock=2**49)
        self.python.tell(self.group.records_body([removal]))
        self.assertEqual(self.texts(), ["old"])

    def test_the_word_for_a_deletion_lets_in_nothing_else(self) -> None:
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        loaded = self.bob.deliver(replace(new_message("smuggled", self.backdated), deleted=True))
        self.python.tell(updates.vouch(self.bob.openid, 1, 0, [mark("delete", loaded.id)]), self.group.header())
        self.assertEqual(self.texts(), ["first", "second"])
        self.assertEqual(self.told("ask")[0]["marks"], [mark("deleted", loaded.id, "", "smuggled")])

    def test_what_waited_with_a_leave_stays_however_the_leave_comes(self) -> None:
        leave = self.group.leave(self.as_bob, time=milliseconds() - HOUR)
        self.python.tell(self.group.records_body([leave]))
        self.assertEqual(self.texts(), ["first", "second"])

    def test_one_member_gets_only_so_many_answers(self) -> None:
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        question = updates.ask(self.bob.openid, 1, milliseconds(), [], [mark("id", self.first.id)])
        for _ in range(55):
            self.python.tell(question, self.group.header())
        self.alice.json("check")
        self.assertEqual(len(self.told("copy")), 50)

    def test_a_newcomer_learns_nothing_of_a_message_from_before(self) -> None:
        cy, as_cy = self.new_member("Cy")
        self.python_shares(self.group, self.group.add(self.creator, as_cy.member()))
        self.python_shares(self.group, self.group.remove(self.creator, self.as_bob.member()))
        guess = mark("message", self.second.id, "", "second")
        for member in [cy, self.python]:
            question = updates.ask(self.bob.openid, 1, milliseconds(), [guess], [mark("id", self.first.id)])
            member.tell(question, self.group.header())
        self.alice.json("check")
        for member, answers in [(cy, 0), (self.python, 2)]:
            bodies = [message.body for message in member.messages()]
            self.assertEqual(sum("first" in body or guess in body for body in bodies), answers)

    def python_asks(self, ended: int, *marks: str) -> None:
        self.python.tell(updates.ask(self.bob.openid, 1, ended, list(marks), []), self.group.header())
        self.alice.json("check")

    def told(self, kind: str) -> list[Json]:
        bodies = [json.loads(message.body) for message in self.python.messages() if message.aside and message.body]
        return [body for body in bodies if body.get("update") == kind]

    def texts(self) -> list[str]:
        return self.alice_shows("text", self.group.id)
