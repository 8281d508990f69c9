// Gives the public functions that a module exports short names, in it and in the script that calls it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SIDES, WEB_BUILD } from "./paths.js";

const HEADER_SIZE = 8;
const EXPORT_SECTION = 7;

function leb128(value: number): Buffer {
  const rest = value >>> 7;
  return rest ? Buffer.concat([Buffer.of((value & 127) | 128), leb128(rest)]) : Buffer.of(value);
}

const sized = (bytes: Buffer) => Buffer.concat([leb128(bytes.length), bytes]);

export class ShortNames {
  readonly #names: string[];

  /** For those that a folder of src calls, but for those that a side module imports by name. */
  constructor(folder: string) {
    const namesIn = (list: string): string[] =>
      readFileSync(join(WEB_BUILD, "exports", `${list}.txt`), "utf8").match(/mote_\w+/g) ?? [];
    const kept = SIDES.flatMap(namesIn);
    this.#names = namesIn(folder).filter((name) => !kept.includes(name));
  }

  #shorten(name: string): string {
    const index = this.#names.indexOf(name);
    return index < 0 ? name : `$${index.toString(36)}`;
  }

  inScript(text: string): string {
    return text.replace(/(?<=\.)mote_\w+/g, (name) => this.#shorten(name));
  }

  inModule(module: Buffer): Buffer {
    let at = HEADER_SIZE;
    const number = (): number => {
      const byte = module[at++]!;
      return byte < 128 ? byte : byte - 128 + 128 * number();
    };
    while (module[at++] !== EXPORT_SECTION) {
      const size = number();
      at += size;
    }
    const before = module.subarray(0, at);
    number(); // the section's size
    const entries = Array.from({ length: number() }, () => {
      const length = number();
      const name = this.#shorten(module.toString("utf8", at, (at += length)));
      return Buffer.concat([sized(Buffer.from(name)), Buffer.of(module[at++]!), leb128(number())]);
    });
    const section = sized(Buffer.concat([leb128(entries.length), ...entries]));
    return Buffer.concat([before, section, module.subarray(at)]);
  }
}
