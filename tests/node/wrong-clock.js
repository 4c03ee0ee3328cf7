// Moves a Node server's clock by the seconds in $CLOCK_FILE, which may change as it runs.
// Node does not read the time through the function that the tests' wrong clock replaces.

import fs from "node:fs";
import http from "node:http";
import process from "node:process";

const RealDate = Date;
const now = () => RealDate.now() + 1000 * Number(fs.readFileSync(process.env.CLOCK_FILE).readBigInt64LE());

globalThis.Date = class extends RealDate {
  constructor(time = now()) {
    super(time);
  }

  static now = now;
};

const { writeHead } = http.ServerResponse.prototype;
http.ServerResponse.prototype.writeHead = function (...given) {
  this.setHeader("Date", new Date().toUTCString());
  return writeHead.apply(this, given);
};
