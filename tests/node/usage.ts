// Compiled, never run: what the generated types must accept, and what they must refuse.

import { isEvent, request } from "../../assets/gateway/protocol";
import type { EventFrame, Message, ResponseFrame, ResponseOf } from "../../assets/gateway/protocol";

request("1", "health", {});
request("2", "send", { to: "老王", message: "hi", idempotencyKey: "k" });
request("3", "chat.history", { sessionKey: "老王", limit: 5 });

// @ts-expect-error: there is no such method
request("4", "system.shout", { text: "hi" });
// @ts-expect-error: a change needs its key
request("5", "send", { to: "老王", message: "hi" });
// @ts-expect-error: the text is a string
request("6", "system.echo", { text: 5 });
// @ts-expect-error: an absent field is left out, never null
request("7", "chat.history", { sessionKey: "老王", limit: null });
// @ts-expect-error: a misspelt param
request("8", "chat.history", { sessionKey: "老王", limt: 5 });

export function echoed(response: ResponseOf<"system.echo">): string {
  return response.ok ? response.payload.text : response.error.message;
}

export function unchecked(response: ResponseOf<"system.echo">): string {
  // @ts-expect-error: a failure has no payload
  return response.payload.text;
}

export function sender(frame: ResponseFrame | EventFrame): string {
  if (!isEvent(frame, "message.received")) return frame.type;
  // @ts-expect-error: a stranger has no name
  const name: string = frame.payload.contact;
  return name;
}

export const laterEvent: EventFrame = { type: "event", event: "from.a.later.version", payload: { new: true } };
export const laterState: Message["state"] = "from_a_later_version";
