"""The calls of the agent-protocol skill, on Ocean Chat's event bus.

Each call runs `ocean-chat`, from OCEAN_CHAT_BIN or PATH, without a shell. OCEAN_CHAT_DIR chooses the profile.
"""

from __future__ import annotations

import atexit
import contextlib
import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar

__all__ = [
    "Event",
    "OceanChatError",
    "Published",
    "create_workflow",
    "publish_event",
    "register_agent",
    "subscribe",
    "unsubscribe",
]

logger = logging.getLogger(__name__)


class OceanChatError(Exception):
    """A command failed. The message names the cause and the next step."""


class Event(TypedDict):
    event_id: str
    event_type: str
    timestamp: str
    source_agent: str
    payload: dict[str, Any]
    metadata: dict[str, Any]


class Published(NamedTuple):
    success: bool
    result: str
    """The event's id, or why it was refused."""

    def __bool__(self) -> bool:
        return self.success


Handler = Callable[[Event], object]
_H = TypeVar("_H", bound=Handler)


def publish_event(
    event_type: str,
    source: str | None = None,
    payload: Mapping[str, Any] | None = None,
    priority: Literal["low", "normal", "high"] = "normal",
    metadata: Mapping[str, Any] | None = None,
    *,
    source_agent: str | None = None,
) -> Published:
    """Returns `(True, event_id)`, or logs the refusal and returns `(False, reason)`.

    The skill spells the source both as `source` and as `source_agent`.
    """
    event: dict[str, object] = {
        "event_type": event_type,
        "payload": {} if payload is None else payload,
        "metadata": {**(metadata or {}), **({} if priority == "normal" else {"priority": priority})},
    }
    if source or source_agent:
        event["source_agent"] = source or source_agent
    try:
        return Published(True, _run(["events", "publish", "--file=-"], event)["event_id"])
    except OceanChatError as error:
        logger.error("%s was not published: %s", event_type, error)
        return Published(False, str(error))


def create_workflow(
    workflow_id: str, trigger: Mapping[str, Any], steps: Sequence[Mapping[str, Any]], **other_keys: Any
) -> dict[str, Any]:
    """Adds a workflow, or replaces the one with this id. Other keys are those of a workflow file, such as `name`."""
    workflow = {"workflow_id": workflow_id, "trigger": trigger, "steps": steps, **other_keys}
    return dict(_run(["workflow", "add", "-"], workflow))


def register_agent(name: str, capabilities: Iterable[str] = (), event_types: Iterable[str] = ()) -> dict[str, Any]:
    """Lists an agent with what it can do and the events that it announces."""
    lists = [f"--capabilities={','.join(_listed(capabilities))}", f"--events={','.join(_listed(event_types))}"]
    return dict(_run(["agent", "register", f"--name={name}", *lists]))


def subscribe(event_types: Iterable[str], handler: Handler | None = None) -> Callable[[_H], _H]:
    """Calls a function with each matching event from now on, in order, on a thread of its own.

    Use it as a decorator, or pass the handler. At the end of the script it goes on listening, until `unsubscribe`.
    """
    patterns = _listed(event_types)
    if not patterns:
        raise OceanChatError('subscribe needs a pattern, such as "research.*" or "*"')

    def decorate(function: _H) -> _H:
        _Subscription(patterns, function).start()
        return function

    if handler is not None:
        _Subscription(patterns, handler).start()
    return decorate


def unsubscribe(handler: Handler | None = None) -> None:
    """Ends the subscriptions of one handler, or all of them."""
    for subscription in _subscriptions:
        if handler in (None, subscription.handler):
            subscription.stop()


class _Subscription:
    def __init__(self, patterns: list[str], handler: Handler) -> None:
        tail = ["events", "tail", *(f"--type={pattern}" for pattern in patterns)]
        # Both happen before the caller goes on: a bad pattern is raised there, and what it publishes next is seen.
        _run([*tail, "--count=0"], prints_json=False)
        position = _run(["events", "status"])["position"]
        self.handler = handler
        self.stopped = False
        # Its standard input closes however this script ends, so it never stays behind.
        self.process = _start([*tail, "--follow", "--until-eof", f"--after={position}"], stderr=None)
        self.thread = threading.Thread(target=self.listen, daemon=True)

    def start(self) -> None:
        _subscriptions.append(self)
        self.thread.start()

    def listen(self) -> None:
        with self.process:
            try:
                for line in self.process.stdout or ():
                    if self.stopped:
                        break
                    self.handle(json.loads(line))
                if not self.stopped and self.process.wait() != 0:
                    logger.error("the subscription has ended: ocean-chat exited with %s", self.process.returncode)
            finally:
                self.stop()

    def handle(self, event: Event) -> None:
        try:
            self.handler(event)
        except Exception:
            logger.exception("the handler failed on %s", event["event_id"])

    def stop(self) -> None:
        self.stopped = True
        self.process.kill()


_subscriptions: list[_Subscription] = []


@atexit.register
def _listen_on() -> None:
    # Python sets these at a prompt and after an uncaught exception, when nobody means to go on.
    if hasattr(sys, "ps1") or hasattr(sys, "last_value"):
        return
    with contextlib.suppress(KeyboardInterrupt):
        for subscription in _subscriptions:
            subscription.thread.join()


def _listed(items: Iterable[str]) -> list[str]:
    return [items] if isinstance(items, str) else list(items)


def _start(arguments: list[str], stderr: int | None) -> subprocess.Popen[bytes]:
    program = os.environ.get("OCEAN_CHAT_BIN") or "ocean-chat"
    command = [program, "--json", *arguments]
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)
    except OSError as cause:
        raise OceanChatError(f"cannot run {program}: {cause}. Put it on PATH, or set OCEAN_CHAT_BIN") from cause


def _run(arguments: list[str], given: object = None, prints_json: bool = True) -> Any:
    try:
        text = b"" if given is None else json.dumps(given, allow_nan=False, ensure_ascii=False).encode()
    except (TypeError, ValueError) as cause:
        raise OceanChatError(f"this cannot be written as JSON: {cause}") from cause
    with _start(arguments, stderr=subprocess.PIPE) as process:
        output, errors = process.communicate(text)
    notes = errors.decode(errors="replace").strip()
    if process.returncode != 0:
        raise OceanChatError(notes or f"ocean-chat exited with {process.returncode}")
    if notes and given is not None:
        logger.warning("%s", notes)
    return json.loads(output) if prints_json else None
