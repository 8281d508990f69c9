// Work that is the same for every browser. `make test-web` runs them side by side, and names an empty
// folder for what they share.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const MOST_MS = 900_000;

function ownFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "mote-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** It is outside the checkout. */
export const SHARED = process.env.TEST_SHARED ?? ownFolder();

/** The first to ask for a key does the work. The others wait for its result, or its failure. */
export async function once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const claim = join(SHARED, createHash("sha256").update(key).digest("hex"));
  const result = join(claim, "result");
  if (mkdirSync(claim, { recursive: true })) {
    const outcome = await work().then(
      (value) => ({ value }),
      (error) => ({ error: String(error) }),
    );
    writeFileSync(`${result}.new`, JSON.stringify(outcome));
    renameSync(`${result}.new`, result);
  }
  for (const start = Date.now(); !existsSync(result) && Date.now() - start < MOST_MS;) {
    await setTimeout(100);
  }
  const { value, error } = JSON.parse(readFileSync(result, "utf8")) as {
    value: Result;
    error?: string;
  };
  if (error) {
    throw new Error(error);
  }
  return value;
}
