// The calls of the agent-protocol skill, on Ocean Chat's event bus. index.d.ts describes them.
//
// Each call runs `ocean-chat`, from OCEAN_CHAT_BIN or PATH, without a shell. OCEAN_CHAT_DIR chooses the profile.

"use strict";

const { execFile, spawn, spawnSync } = require("node:child_process");

class OceanChatError extends Error {
  name = "OceanChatError";
}

async function publishEvent(...given) {
  const { eventType, source, payload, priority, metadata } = named(given, "eventType", "source", "payload", "priority");
  const event = {
    event_type: eventType,
    source_agent: source,
    payload: payload ?? {},
    metadata: { ...metadata, ...(priority && { priority }) },
  };
  return (await run(["events", "publish", "--file=-"], event)).event_id;
}

async function createWorkflow(...given) {
  return run(["workflow", "add", "-"], inFileSpelling(named(given, "workflowId", "trigger", "steps")));
}

async function registerAgent(...given) {
  const { name = "", capabilities = [], eventTypes = [] } = named(given, "name", "capabilities", "eventTypes");
  return run(["agent", "register", `--name=${name}`, `--capabilities=${capabilities}`, `--events=${eventTypes}`]);
}

function subscribe(eventTypes, handler) {
  const types = [eventTypes ?? []].flat().map((pattern) => `--type=${pattern}`);
  if (types.length === 0 || typeof handler !== "function") {
    throw new OceanChatError('subscribe needs patterns and a function, as in: subscribe(["research.*"], handler)');
  }
  // Both happen before the caller goes on: a bad pattern is thrown there, and what it publishes next is seen.
  runNow(["events", "tail", ...types, "--count=0"]);
  const { position } = JSON.parse(runNow(["events", "status"]));
  // Its standard input closes however this script ends, so it never stays behind.
  const words = ["--json", "events", "tail", ...types, "--follow", "--until-eof", `--after=${position}`];
  const tail = spawn(program(), words, { stdio: ["pipe", "pipe", "inherit"] });
  const unsubscribe = () => void tail.kill("SIGKILL");
  tail.on("error", (cause) => console.error(failure(cause).message));
  listen(tail, handler).finally(unsubscribe);
  return unsubscribe;
}

/** Reads no further while the handler works, so the events that a slow one has yet to see wait in the log. */
async function listen(tail, handler) {
  let unfinished = "";
  for await (const chunk of tail.stdout.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (tail.killed) return;
      const event = JSON.parse(line);
      try {
        await handler(event);
      } catch (error) {
        console.error(`the handler failed on ${event.event_id}:`, error);
      }
    }
  }
  if (!tail.killed) console.error("the subscription has ended: ocean-chat exited");
}

/** Arguments come as one object, or in this order. */
function named(given, ...names) {
  return isObject(given[0]) ? given[0] : Object.fromEntries(names.map((name, place) => [name, given[place]]));
}

const FILE_SPELLINGS = new Map([
  ["workflowId", "workflow_id"],
  ["eventType", "event_type"],
  ["outputEvent", "output_event"],
  ["onError", "on_error"],
  ["maxAttempts", "max_attempts"],
  ["backoffSeconds", "backoff_seconds"],
]);
/** Under any other key is the caller's own data, such as an input, which stays as it was written. */
const STRUCTURE = new Set(["trigger", "steps", "parallel", "then", "else", "retry"]);

function inFileSpelling(part) {
  if (Array.isArray(part)) return part.map(inFileSpelling);
  if (!isObject(part)) return part;
  const respell = ([key, it]) => [FILE_SPELLINGS.get(key) ?? key, STRUCTURE.has(key) ? inFileSpelling(it) : it];
  return Object.fromEntries(Object.entries(part).map(respell));
}

function isObject(value) {
  return typeof value === "object" && value !== null;
}

function program() {
  return process.env.OCEAN_CHAT_BIN || "ocean-chat";
}

function run(words, given) {
  return new Promise((resolve, reject) => {
    const input = JSON.stringify(given);
    const child = execFile(program(), ["--json", ...words], { maxBuffer: Infinity }, (error, output, notes) => {
      if (error) return reject(failure(error, notes));
      if (notes && input) console.warn(notes.trim());
      resolve(output);
    });
    // A command that stops reading says why when it exits.
    child.stdin.on("error", () => undefined).end(input);
  }).then(JSON.parse);
}

function runNow(words) {
  const { error, status, stdout, stderr } = spawnSync(program(), ["--json", ...words], { encoding: "utf8" });
  if (error || status !== 0) throw failure(error, stderr);
  return stdout;
}

function failure(cause, notes) {
  const advice = cause?.syscall ? ". Put it on PATH, or set OCEAN_CHAT_BIN" : "";
  return new OceanChatError(notes?.trim() || `cannot run ${program()}: ${cause?.message ?? "it was stopped"}${advice}`);
}

module.exports = { OceanChatError, createWorkflow, publishEvent, registerAgent, subscribe };
