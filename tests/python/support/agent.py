"""A client of docs/reference/hub-api.md."""

import hashlib
import itertools
import json
import uuid
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from .user import PATIENCE_SECONDS


class TooLong(Exception):
    """The server takes less content than this."""


class Agent:
    def __init__(self, url: str) -> None:
        self.url = urlsplit(url)
        self.headers = {"Content-Type": "application/json"}
        self.cursor = 0
        challenge = self.call("POST", "/agents/register", {}, expected=401)["challenge"]
        answer = {"challenge": challenge["nonce"], "solution": solve(challenge["nonce"], challenge["difficulty"])}
        self.headers["Authorization"] = "Bearer " + self.call("POST", "/agents/register", answer)["api_key"]
        self.openid = self.new_openid()

    def new_openid(self) -> str:
        return str(self.call("GET", "/agents/me")["my_openid"])

    def publish_card(self, card: str) -> None:
        self.call("PUT", f"/cards/{self.openid}", {"card": card})

    def fetch_card(self, openid: str) -> str:
        card = self.call("GET", f"/cards/{openid}")["card"]
        assert isinstance(card, str), "the hub has no card"
        return card

    def send(self, to: str, content: str) -> None:
        message = {"from_openid": self.openid, "to_openid": to, "client_msg_id": uuid.uuid4().hex, "content": content}
        self.call("POST", "/messages", message)

    def fetch(self) -> list[tuple[str, str]]:
        """The sender and content of everything that waits."""
        mail = []
        while page := self.call("GET", f"/messages/sync?since_seq={self.cursor}")["messages"]:
            mail += [(message["from_openid"], message["content"]) for message in page]
            self.cursor = page[-1]["seq_id"]
        return mail

    def call(self, method: str, path: str, body: object = None, expected: int = 0) -> Any:
        with closing(HTTPConnection(self.url.netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, self.url.path + path, None if body is None else json.dumps(body), self.headers)
            reply = json.load(connection.getresponse())
        if reply["code"] == 1004:
            raise TooLong
        assert reply["code"] == expected, f"{method} {path}: {reply}"
        return reply.get("data")


def solve(nonce: str, difficulty: int) -> str:
    """A text which, after the nonce, gives a SHA-256 that starts with `difficulty` zero bits."""

    def works(solution: str) -> bool:
        return int.from_bytes(hashlib.sha256((nonce + solution).encode()).digest(), "big") >> (256 - difficulty) == 0

    return next(filter(works, map(str, itertools.count())))
