"""Uses agent_protocol as the skill's users do, and prints a line of JSON for each thing that comes of it."""

import json

from agent_protocol import Event, OceanChatError, create_workflow, publish_event, register_agent, subscribe, unsubscribe


def show(value: object) -> None:
    print(json.dumps(value), flush=True)


register_agent(name="scout", capabilities=["search", "read"], event_types=["research.found"])
create_workflow(
    workflow_id="keep",
    trigger={"event_type": "research.found"},
    steps=[
        {
            "agent": "ocean-chat",
            "action": "context_set",
            "input": {"key": "last", "value": {"eventType": "{{payload.title}}"}},
            "output_event": "note.kept",
        }
    ],
)
_, reason = publish_event("message.received", "scout", {})
try:
    create_workflow("broken", {"schedule": "daily"}, [{"agent": "scout"}])
except OceanChatError as error:
    show([reason, str(error)])
publish_event("research.early", "scout", {})


@subscribe(["research.*", "note.kept"])
def handle(event: Event) -> None:
    if event["event_type"] == "research.spoiled":
        raise ValueError("a handler's own mistake")
    show(event)
    if event["event_type"] == "note.kept":
        unsubscribe(handle)


publish_event("researcher.hired", source_agent="scout", payload={})
publish_event("research.spoiled", "scout", {})
success, event_id = publish_event(
    event_type="research.found",
    source="scout",
    payload={"title": "海 $(touch owned) '\"", "long": "海" * 100_000},
    priority="high",
)
assert success
publish_event("receipt.given", "scout", {"id": event_id})
