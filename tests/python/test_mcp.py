"""`ocean-chat mcp` through the official Python client, which checks each result against its schema."""

import asyncio
import tempfile
import unittest
from pathlib import Path
from typing import Any

from mcp import Client, MCPError, StdioServerParameters

from support import servers
from support.user import BINARY, User


async def call(client: Client, tool: str, **arguments: Any) -> Any:
    return (await client.call_tool(tool, arguments)).structured_content


def texts(result: Any) -> list[str]:
    return [message["untrusted_text"] for message in result["messages"]]


class Revision2026(unittest.IsolatedAsyncioTestCase):
    mode = "auto"
    revision = "2026-07-28"

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.url = self.enterContext(servers.hub(self.folder / "hub", ""))
        self.alice, alice_address = self.register("Alice")
        self.wang, wang_address = self.register("Wang")
        self.alice.json("add", "老王", wang_address)
        self.wang.json("add", "Alice", alice_address)

    def register(self, name: str) -> tuple[User, str]:
        user = User(self.folder / name, self.url)
        return user, user.json("setup", "--hub", self.url, "--name", name)["openid"]

    def connect(self) -> Client:
        server = StdioServerParameters(command=str(BINARY), args=["mcp", "--name", "py"], env=self.alice.environment)
        return Client(server, mode=self.mode)

    async def test_it_waits_reads_searches_and_sends(self) -> None:
        async with self.connect() as client:
            self.assertEqual(client.protocol_version, self.revision)
            waiting = asyncio.create_task(call(client, "wait_for_messages", timeout_seconds=50))
            said = await asyncio.to_thread(self.wang.json, "send", "Alice", "the ferry leaves at nine")
            self.assertEqual(texts(await waiting), ["the ferry leaves at nine"])
            self.assertEqual((await call(client, "list_conversations"))["conversations"][0]["who"], "老王")
            self.assertEqual((await call(client, "find_contacts", query="laowang"))["total"], 1)
            self.assertEqual((await call(client, "search", query="ferry"))["hits"][0]["id"], said["id"])
            read = await call(client, "read_messages", who="老王", around=said["id"])
            self.assertEqual(texts(read), ["the ferry leaves at nine"])
            await call(client, "send_message", to="老王", text="on my way", reply_to=said["id"])
        self.assertEqual([message["text"] for message in self.wang.json("check")], ["on my way"])
        self.assertEqual(len(self.alice.json("check")), 1)

    async def test_a_timeout_and_a_restart_lose_nothing_and_repeat_nothing(self) -> None:
        async with self.connect() as client:
            with self.assertRaises(MCPError):
                await client.call_tool("wait_for_messages", read_timeout_seconds=0.2)
            self.wang.json("send", "Alice", "one")
            self.alice.json("check")
            self.assertEqual(texts(await call(client, "wait_for_messages")), ["one"])
        self.wang.json("send", "Alice", "two")
        async with self.connect() as client:
            self.assertEqual(texts(await call(client, "wait_for_messages")), ["two"])

    async def test_writing_to_a_stranger_waits_for_the_user(self) -> None:
        stranger, address = self.register("Sam")
        async with self.connect() as client:
            held = await call(client, "send_message", to=address, text="hello")
            self.assertEqual(held["error"], "needs_approval")
            self.assertEqual((await call(client, "get_approval", id=held["approval"]))["state"], "waiting")
            self.assertEqual(stranger.json("check"), [])
            self.alice.json("approvals", "approve", held["approval"])
            self.assertEqual((await call(client, "get_approval", id=held["approval"]))["state"], "approved")
        self.assertEqual([message["text"] for message in stranger.json("check")], ["hello"])


class RevisionWithInitialize(Revision2026):
    mode = "legacy"
    revision = "2025-11-25"
