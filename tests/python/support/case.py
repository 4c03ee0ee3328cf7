"""What every test starts with: a server, Alice on the real binary, and her contact Python."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

from sealing.keys import Keys

from . import servers
from .peer import Peer
from .user import User


class Case(unittest.TestCase):
    hub_settings = ""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.url = self.start_server()
        self.alice = User(self.folder / "alice", self.url)
        self.address = self.alice.json("setup", "--hub", self.url, "--name", "Alice")["openid"]
        self.python = Peer(self.url, self.address)
        self.alice.json("add", "Python", self.python.openid)

    def start_server(self) -> str:
        return self.enterContext(servers.hub(self.folder / "hub", self.hub_settings))

    def alice_keys(self) -> Keys:
        return Keys.from_json((self.alice.data_dir / "keys.json").read_text())

    def alice_says(self, text: str) -> Any:
        return self.alice.json("send", "Python", "-", stdin=text)

    def alice_reads(self) -> list[str]:
        """Has her fetch her mail and answer it, and gives the new texts. Each must have come sealed."""
        messages = self.alice.json("check")
        self.assertEqual([message["text"] for message in messages if not message["encrypted"]], [])
        return [message["text"] for message in messages]

    def alice_shows(self, field: str, where: str = "Python") -> list[Any]:
        """Has her fetch her mail, and gives one field of each text in a conversation."""
        self.alice.json("check")
        return [message.get(field) for message in self.alice.json("history", where) if message["kind"] == "text"]

    def alice_receipts(self) -> list[str | None]:
        history = self.alice.json("history", "Python")
        return [message["receipt"] for message in history if message["direction"] == "out"]


class CaseWithCards(Case):
    """Python has published its card, and fetched Alice's."""

    def setUp(self) -> None:
        super().setUp()
        self.python.agent.publish_card(self.python.card())
        self.python.fetch_card()


class CaseThatGoesOn(CaseWithCards):
    """Whatever a test has sent, ordinary mail goes both ways after it."""

    def tearDown(self) -> None:
        self.python.say("still there?")
        self.assertIn("still there?", [message["text"] for message in self.alice.json("check")])
        self.alice_says("still here")
        self.assertIn("still here", [message.body for message in self.python.messages()])
