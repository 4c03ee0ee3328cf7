// Uses the gateway through a client that we did not write, and prints what came back.
// Usage: node openclaw.js URL TOKEN IDENTITY_FILE WHO

import assert from "node:assert/strict";
import process from "node:process";
import { OpenClawClient } from "openclaw-node";
import WebSocket from "ws";

const [url, token, deviceIdentityPath, who] = process.argv.slice(2);
// Left to its defaults, the client would use a real OpenClaw's files.
assert(url.startsWith("ws://127.0.0.1:") && deviceIdentityPath && who);
// The client needs this global, which Node has only from version 22.
globalThis.WebSocket ??= WebSocket;

const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const client = new OpenClawClient({ url, token, deviceIdentityPath, autoReconnect: false });
const call = async (method, params) => (await client.request(method, params)).payload;
const received = new Promise((resolve) => {
  client.on("event", (frame) => frame.event === "message.received" && resolve(frame));
});

const hello = await client.connect();
const health = await call("health");
const sent = await call("send", { to: who, message: "周五 lunch?", idempotencyKey: "lunch-1" });
const refusal = await call("send", { to: who, message: "no key" }).catch((error) => error.message);
print({ hello, health, sent, refusal });

const event = await received;
print({ event, history: await call("chat.history", { sessionKey: who }) });
await client.disconnect();
