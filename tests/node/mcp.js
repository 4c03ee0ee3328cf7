// Uses `ocean-chat mcp` through the official client, which checks each result against its schema.
// Usage: node mcp.js BINARY REVISION WHO STRANGER

import process from "node:process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, revision, who, stranger] = process.argv.slice(2);
const mode = revision < "2026-07-28" ? "legacy" : { pin: revision };
const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
await client.connect(new StdioClientTransport({ command, args: ["mcp", "--name", "node"], env: process.env }));
await client.listTools();

const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const call = async (name, input, options) =>
  (await client.callTool({ name, arguments: input }, options)).structuredContent;

const read = await call("read_messages", { who });
const found = await call("search", { query: "ferry" });
await call("wait_for_messages", {});
const timedOut = await call("wait_for_messages", {}, { timeout: 200 }).then(
  () => false,
  () => true,
);
print({ revision: client.getNegotiatedProtocolVersion(), read, found, timedOut });

const arrived = await call("wait_for_messages", { timeout_seconds: 50 });
await call("send_message", { to: who, text: "on my way", reply_to: arrived.messages[0].id });
const held = await call("send_message", { to: stranger, text: "hello, stranger" });
print({ arrived, held, approval: await call("get_approval", { id: held.approval }) });
await client.close();
