"""What one side of a conversation has written and received, which its letters report."""

import time
import uuid
from dataclasses import replace

from .encoding import Json
from .letters import Letter, Message, Range


def milliseconds() -> int:
    return time.time_ns() // 1_000_000


def new_message(body: str, header: Json | None = None, aside: bool = False) -> Message:
    now = milliseconds()
    return Message(f"msg_{now}_{uuid.uuid4()}", now, body, header=header or {}, aside=aside)


class Ledger:
    def __init__(self, recipient: str) -> None:
        self.to = recipient[-8:]
        self.stamp = 0
        self.seen = 0
        self.held = 0
        self.have: list[Range] = []
        self.written: list[Message] = []

    @property
    def last(self) -> int:
        return self.written[-1].number if self.written else 0

    def write(self, body: str) -> Letter:
        return self.carry(new_message(body))

    def carry(self, message: Message, numbered: bool = True) -> Letter:
        """A letter with one new message."""
        stamp = self.next_stamp()
        if numbered:
            message = replace(message, number=stamp, previous=self.last)
            self.written.append(message)
        return Letter(self.to, stamp, self.last, self.seen, self.have, self.held, messages=[message])

    def receipt(self, ask: bool = False, card: str | None = None) -> Letter:
        return Letter(self.to, self.next_stamp(), self.last, self.seen, self.have, self.held, ask, card)

    def repair(self, theirs: Letter) -> Letter:
        """A letter with the messages that `theirs` shows to be lost."""
        due = max(theirs.seen, theirs.stamp - 1) if theirs.ask else theirs.seen
        lost = [message for message in self.written if message.number <= due and not theirs.confirms(message.number)]
        return Letter(self.to, self.next_stamp(), self.last, self.seen, self.have, self.held, messages=lost)

    def note(self, letter: Letter) -> None:
        self.seen = max(self.seen, letter.stamp)
        self.have = merged(self.have + [(each.previous, each.number) for each in letter.messages if each.number])

    def next_stamp(self) -> int:
        self.stamp = max(milliseconds(), self.stamp + 1)
        return self.stamp


def merged(ranges: list[Range]) -> list[Range]:
    joined: list[Range] = []
    for above, through in sorted(ranges):
        if joined and above <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], through))
        else:
            joined.append((above, through))
    return joined
