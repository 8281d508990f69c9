// Everything but the plain backdrop: works out what was asked for, downloads it, and opens it.
import { decompress } from "fzstd";
import { brief, type Bytes, decodeText, download } from "../download.js";
import { type Plan, SCENE_NAME } from "../plan.js";
import type { Part } from "../types.js";
import type { LibraryExports } from "../wasm/exports.js";
import { TreeType } from "../wasm/generated/c.js";
import type { Instance } from "../wasm/instance.js";
import { compile, packedModule } from "../wasm/modules.js";
import { Ear } from "./ear.js";
import { type Download, Files, loadMedia } from "./files.js";
import { systemImports } from "./system.js";

type Library = Instance<LibraryExports>;

interface Source {
  module: Promise<WebAssembly.Module>;
  /** Gives the seed that the source asks for, if it does. */
  open(instance: Library, files: Files): Promise<number | void> | void;
}

export interface Opened {
  files: Files;
  /** A scene's own module has none. */
  ear?: Ear;
  seed: number;
}

const libraryModule = packedModule(
  "library.wasm",
  () => import("packed:library"),
  (packed) => decompress(packed) as Bytes,
);

const WHOLE_URL = /^(data:(\w+\/[\w.+-]+)?[;,]|https?:\/\/)/;
const LIBRARY_ENTRY = /^\w+\/\w+$/;
const WASM_MARK = "0,97,115,109";

function ownModule(module: Promise<WebAssembly.Module>): Source {
  return {
    module,
    async open(instance) {
      await loadMedia(); // it may show text at any time, and cannot wait then
      instance.check(instance.c.open!());
    },
  };
}

function readyScene(name: string): Source {
  return {
    module: libraryModule(),
    open: (instance) => void instance.check(instance.call(instance.c.openScene, name)),
  };
}

/** For messages: a file's name, with no folders. */
function nameOf(url: string, otherwise: string): string {
  return /^(data|blob):/.test(url) ? otherwise : /([^/?#]*)([?#]|$)/.exec(url)![1]!;
}

async function wgsl(parts: Part[], read: Download): Promise<Source> {
  const module = libraryModule();
  const namesAndTexts = parts.map(async (part) => {
    if (typeof part !== "string") {
      return [part.name ?? "wgsl", String(part.wgsl)];
    }
    return LIBRARY_ENTRY.test(part)
      ? [part, undefined]
      : [nameOf(part, "wgsl"), decodeText(await read(part))];
  });
  const texts = (await Promise.all(namesAndTexts)).flat();
  return {
    module,
    open(instance) {
      instance.check(instance.withTexts(texts, (_, at) => instance.c.openWgsl(at, parts.length)));
    },
  };
}

function treeTypeOf(value: unknown): TreeType {
  switch (typeof value) {
    case "boolean":
      return TreeType.Bool;
    case "number":
      return TreeType.Number;
    case "string":
      return TreeType.Text;
    default:
      return !value ? TreeType.Null : Array.isArray(value) ? TreeType.List : TreeType.Map;
  }
}

// The tree refuses deep nesting, which also ends a cycle.
function addValue(instance: Library, files: Files, key: string, value: unknown): void {
  const type = treeTypeOf(value);
  const number = type < TreeType.Text ? Number(value) : 0;
  const add = (keyAt: number, textAt: number) => instance.c.addValue(keyAt, textAt, type, number);
  const text = typeof value === "string" ? value : "";
  instance.check(instance.call(add, key, WHOLE_URL.test(text) ? files.nameOf(text) : text));
  if (type >= TreeType.List) {
    for (const [innerKey, inner] of Object.entries(value as object)) {
      if (inner !== undefined) {
        addValue(instance, files, innerKey, inner);
      }
    }
    instance.check(instance.c.closeValue());
  }
}

function effect(json: unknown, name: string, url?: string): Source {
  return {
    module: libraryModule(),
    async open(instance, files) {
      if (url && !/^(data|blob):/.test(url)) {
        files.effect = new URL(url, document.baseURI).href;
      }
      addValue(instance, files, "", json);
      await files.patiently(() => instance.check(instance.call(instance.c.openEffect, name)));
      return instance.c.effectSeed() >>> 0;
    },
  };
}

// By their contents, since a bundler may have turned a file into a URL with no extension.
function sourceInFile(url: string, bytes: Bytes, read: Download): Source | Promise<Source> {
  if (String(bytes.subarray(0, 4)) === WASM_MARK) {
    return ownModule(compile(bytes, brief(url)));
  }
  const text = decodeText(bytes);
  if (/^\s*</.test(text)) {
    throw new Error(`'${brief(url)}' is a web page; expected an effect, WGSL or a scene's module.`);
  }
  if (!/\.json$/i.test(nameOf(url, "")) && !/^\s*\{/.test(text)) {
    return wgsl([{ wgsl: text, name: nameOf(url, "wgsl") }], read);
  }
  const name = nameOf(url, "effect");
  try {
    return effect(JSON.parse(text), name, url);
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}

async function findSource({ what, file }: Plan, read: Download): Promise<Source> {
  if (Array.isArray(what)) {
    return wgsl(what, read);
  }
  if (!what) {
    throw new Error("There is no scene to show; expected a name, a URL, WGSL or an effect.");
  }
  if (typeof what !== "string") {
    return "effect" in what ? effect(what.effect, "effect") : wgsl([what], read);
  }
  if (SCENE_NAME.test(what)) {
    return readyScene(what);
  }
  return sourceInFile(what, await (file ?? read(what)), read);
}

/** Loads the right module into the instance, and chooses its scene. */
export async function openSource(
  plan: Plan,
  instance: Library,
  gpu: WebAssembly.ModuleImports,
  device: GPUDevice,
  signal: AbortSignal,
): Promise<Opened> {
  const read = (url: string) => download(url, plan.blobs, signal);
  const source = await findSource(plan, read);
  const files = new Files(instance, device, read, signal);
  await instance.load(await source.module, {
    gpu,
    files: files.imports(),
    wasi_snapshot_preview1: systemImports(instance.heap),
  });
  signal.throwIfAborted();
  const ear = Reflect.has(instance.c, "hear") ? new Ear(instance, signal) : undefined;
  return { files, ear, seed: (await source.open(instance, files)) ?? 0 };
}
