// Validates frames against the committed schema with ajv, and prints each frame's faults.
// Reads an array of {frame, method?}, where the method is the one that a response answers.

import { readFileSync } from "node:fs";
import process from "node:process";
import { json } from "node:stream/consumers";
import { URL } from "node:url";
import Ajv from "ajv/dist/2020.js";

const schema = JSON.parse(readFileSync(new URL("../../assets/gateway/schema.json", import.meta.url), "utf8"));
const ajv = new Ajv({ keywords: ["x-methods", "x-events"], strictTypes: true }).addSchema(schema, "gateway");

function faults(pointer, value) {
  const validate = ajv.getSchema(`gateway${pointer}`);
  return validate(value) ? [] : [ajv.errorsText(validate.errors)];
}

function check({ frame, method }) {
  const found = faults("", frame);
  if (frame.type === "res" && frame.ok) found.push(...faults(schema["x-methods"][method].payload.$ref, frame.payload));
  // The schema lets later versions add events, but ours must all be listed.
  if (frame.type === "event" && !schema["x-events"][frame.event]) found.push(`${frame.event} is not listed`);
  return found.join("; ");
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(check)));
