// Validates frames against OpenClaw's own schema, and prints each frame's faults.
// Reads an array of {frame, method?}, where the method is the one that a response answers.

import { readFileSync } from "node:fs";
import process from "node:process";
import { json } from "node:stream/consumers";
import { URL } from "node:url";
import { readConnectErrorDetailCode } from "@openclaw/gateway-protocol/connect-error-details";
import Ajv from "ajv";

// The package ships this file, but does not export it.
const file = new URL("node_modules/@openclaw/gateway-protocol/protocol.schema.json", import.meta.url);
const { definitions } = JSON.parse(readFileSync(file, "utf8"));
const ajv = new Ajv({ strict: false });
const FRAMES = { req: "RequestFrame", res: "ResponseFrame", event: "EventFrame" };
const EVENTS = { tick: "TickEvent", shutdown: "ShutdownEvent" };

function faults(name, value) {
  return ajv.validate(definitions[name], value) ? [] : [`${name}: ${ajv.errorsText()}`];
}

function check({ frame, method }) {
  const found = faults(FRAMES[frame.type], frame);
  if (method === "connect" && frame.ok) found.push(...faults("HelloOk", frame.payload));
  if (EVENTS[frame.event]) found.push(...faults(EVENTS[frame.event], frame.payload));
  if (frame.error && !readConnectErrorDetailCode(frame.error.details)) found.push("no details.code");
  return found.join("; ");
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(check)));
