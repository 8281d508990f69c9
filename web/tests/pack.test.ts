// Every other test runs unpacked modules. These give the packer what no compiler writes.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unpack } from "../src/wasm/modules.js";
import { pack } from "../tools/pack.js";
import { WASM } from "../tools/paths.js";

test("a packed module comes back the same, whatever its bytes", async () => {
  const noise = createHash("shake256", { outputLength: 20000 }).update("seed").digest();
  const real = readFileSync(join(WASM, "backdrop.wasm"));
  // Its code section holds one function, which claims more bytes than there are.
  const start = Buffer.from([...real.subarray(0, 8), 10, 127, 1, 255, 255, 3, 0]);
  const cases = {
    "cut short": real.subarray(0, 30000),
    "noise for code": Buffer.concat([start, noise, Buffer.alloc(999), noise]),
  };
  for (const [name, bytes] of Object.entries(cases)) {
    const packed = await pack(bytes);
    assert.ok(packed.length < 0.7 * bytes.length, name);
    assert.ok(bytes.equals(await unpack(new Uint8Array(packed), name)), name);
  }
});
