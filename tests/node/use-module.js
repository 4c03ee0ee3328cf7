// Uses agent-protocol as the skill's users do, and prints a line of JSON for each thing that comes of it.
// It is run from a folder whose node_modules holds the module.

import assert from "node:assert/strict";
import console from "node:console";
import { createRequire } from "node:module";
import { createWorkflow, publishEvent, registerAgent, subscribe } from "agent-protocol";

assert.equal(createRequire(import.meta.url)("agent-protocol").publishEvent, publishEvent);

const show = (value) => console.log(JSON.stringify(value));
const reason = (refused) => refused.catch((error) => error.message);

await registerAgent({ name: "scout", capabilities: ["search", "read"], eventTypes: ["research.found"] });
await createWorkflow({
  workflowId: "keep",
  trigger: { eventType: "research.found" },
  steps: [
    {
      agent: "ocean-chat",
      action: "context_set",
      input: { key: "last", value: { eventType: "{{payload.title}}" } },
      retry: { maxAttempts: 2, backoffSeconds: 1 },
      outputEvent: "note.kept",
    },
  ],
});
show([
  await reason(publishEvent("message.received", "scout", {})),
  await reason(createWorkflow("broken", { schedule: "daily" }, [{ agent: "scout" }])),
]);
await publishEvent("research.early", "scout", {});

const unsubscribe = subscribe(["research.*", "note.kept"], async (event) => {
  if (event.event_type === "research.spoiled") throw new Error("a handler's own mistake");
  show(event);
  if (event.event_type === "note.kept") unsubscribe();
});

await publishEvent("researcher.hired", "scout", {});
await publishEvent("research.spoiled", "scout", {});
const id = await publishEvent({
  eventType: "research.found",
  source: "scout",
  payload: { title: "海 $(touch owned) '\"", long: "海".repeat(100_000) },
  priority: "high",
});
await publishEvent("receipt.given", "scout", { id });
