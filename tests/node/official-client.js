// OpenClaw's own client on a gateway that the test has started. It prints a line for all that happens to it, and asks
// what REQUESTS lists as [method, params] once it is connected.
// Usage: node official-client.js URL TOKEN [REQUESTS [PROTOCOL]]

import assert from "node:assert/strict";
import { writeSync } from "node:fs";
import process from "node:process";
import { setTimeout } from "node:timers";
import { GatewayClient } from "@openclaw/gateway-client";
import { readMissingScopeError } from "@openclaw/gateway-protocol/gateway-error-details";
import { PROTOCOL_VERSION } from "@openclaw/gateway-protocol/version";

const [url, token, requests = "[]", protocol = PROTOCOL_VERSION] = process.argv.slice(2);
// Left to its defaults, the client would look for a real OpenClaw.
assert(url.startsWith("ws://127.0.0.1:"));

const print = (line) => writeSync(1, `${JSON.stringify(line)}\n`);
const refusal = (error) => ({ code: error.gatewayCode, details: error.details, scope: readMissingScopeError(error) });

const client = new GatewayClient({
  url,
  token,
  minProtocol: Number(protocol),
  maxProtocol: Number(protocol),
  onHelloOk: async (hello) => {
    print({ hello });
    for (const [method, params] of JSON.parse(requests)) {
      print(await client.request(method, params).then((answer) => ({ answer }), (error) => ({ refused: refusal(error) })));
    }
  },
  // As a handler that awaits something, it is done only after the client has answered the gateway's ping.
  onEvent: ({ event, payload }) => event === "message.received" && setTimeout(() => print({ mail: payload.text }), 20),
  onGap: (gap) => print({ gap }),
  onReconnectPaused: ({ detailCode }) => print({ gaveUp: detailCode }),
});
client.start();
