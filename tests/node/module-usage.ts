// Compiled, never run: what the types of the agent-protocol module must accept, and what they must refuse.

import { createWorkflow, publishEvent, registerAgent, subscribe } from "../../assets/clients/agent-protocol";

export const id: string = await publishEvent({ eventType: "a.done", source: "me", payload: { n: 1 } });
await publishEvent("a.done", "me", { n: 1 }, "high");
await createWorkflow("w", { eventType: "a.*" }, [{ parallel: [{ agent: "x", channels: ["y"] }] }]);
await registerAgent({ name: "x", eventTypes: ["a.done"] });
subscribe(["a.*"], (event) => event.event_id.length)();

// @ts-expect-error: there is no such priority
await publishEvent({ eventType: "a.done", priority: "urgent" });
// @ts-expect-error: a workflow needs steps
await createWorkflow({ workflowId: "w", trigger: { schedule: "0 9 * * *" } });
// @ts-expect-error: an event's own fields are spelt as they are stored
subscribe(["a.*"], (event) => event.eventType);
