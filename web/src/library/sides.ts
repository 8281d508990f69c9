// The parts of the library that come only when they are needed. See web/sides.cmake.
import type { LibraryExports } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import { packedModule } from "../wasm/modules.js";

const STACK_SIZE = 2 ** 20;

const SIDES: Record<string, () => Promise<WebAssembly.Module>> = {
  backdrop: packedModule("side-backdrop.wasm", () => import("packed:side-backdrop")),
  demos: packedModule("side-demos.wasm", () => import("packed:side-demos")),
  programs: packedModule("side-programs.wasm", () => import("packed:side-programs")),
};

type Calls = Record<string, (...values: unknown[]) => unknown>;

/** Those of one instance. */
export class Sides {
  readonly #joined: Calls = {};

  /** What the library's module imports from them. One that is called before its door throws. */
  imports(library: WebAssembly.Module): Calls {
    const calls: Calls = {};
    for (const { name } of WebAssembly.Module.imports(library)) {
      if (/^m(ote|t)_/.test(name)) {
        calls[name] = (...values) => this.#joined[name]!(...values);
      }
    }
    return calls;
  }

  async join(name: string, instance: Instance<LibraryExports>): Promise<void> {
    const env = instance.c as unknown as WebAssembly.ModuleImports;
    const { exports } = await WebAssembly.instantiate(await SIDES[name]!(), { env });
    const stack = instance.need(instance.c.allocate(STACK_SIZE));
    (exports.__stack_pointer as WebAssembly.Global).value = (stack + STACK_SIZE) & ~15;
    Object.assign(this.#joined, exports);
  }
}
