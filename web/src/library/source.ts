// Everything but the plain backdrop: works out what was asked for, downloads it, and opens it.
import { brief, type Bytes, decodeText, download } from "../download.js";
import { expect } from "../arguments.js";
import type { Plan } from "../plan.js";
import type { Backend } from "../runtime/backend.js";
import type { Opened } from "../runtime/session.js";
import { SCENE_NAME, WGSL_FILE } from "../runtime/what.js";
import type { Look, Part, What } from "../types.js";
import type { LibraryExports } from "../wasm/exports.js";
import type { Instance } from "../wasm/instance.js";
import { compile, packedModule } from "../wasm/modules.js";
import { type Copier, copierOf } from "./copier.js";
import { Ear } from "./ear.js";
import { readEffect } from "./effect.js";
import { type Download, Files, type Home, loadMedia } from "./files.js";
import { systemImports } from "./system.js";

type Library = Instance<LibraryExports>;

interface Source {
  module: Promise<WebAssembly.Module>;
  /** Gives the seed that the source asks for, if it does. */
  open(instance: Library, files: Files): Promise<number | void> | void;
  /** For an effect, in place of that: gives its handle. */
  read?: (instance: Library, files: Files) => Promise<bigint>;
}

/** What a source can ask of its session. */
export interface Needs {
  /** The picture is out of date. */
  invalidate: () => void;
  /** Some parameters' values are. */
  refresh: () => void;
  refused: (error: unknown) => void;
}

const libraryModule = packedModule("library.wasm", () => import("packed:library"));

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
    open: (instance, files) =>
      files.patiently(() => instance.check(instance.call(instance.c.openScene, name))),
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

function effect(json: unknown, name: string, home: Home): Source {
  const read = (instance: Library, files: Files) =>
    readEffect(instance, files, json, files.addEffect(name, home));
  return {
    module: libraryModule(),
    read,
    async open(instance, files) {
      const handle = await read(instance, files);
      instance.check(instance.c.openEffect(handle));
      return instance.c.effectSeed(handle) >>> 0;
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
    const home = /^(data|blob):/.test(url) ? {} : { url: new URL(url, document.baseURI).href };
    return effect(JSON.parse(text), name, home);
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}

async function findSource(what: What, read: Download, file?: Promise<Bytes>): Promise<Source> {
  const isPart = (part: unknown) =>
    typeof part === "string" || typeof (Object(part) as { wgsl?: unknown }).wgsl === "string";
  const { effect: json, name = "effect", files } = Object(what) as Partial<Look>;
  if (json) {
    return effect(json, name, { files });
  }
  const parts = [what].flat() as Part[];
  const expected = "a name, a URL, a look, { effect: json }, { wgsl: text } or an array of parts";
  expect(what && parts.every(isPart), "scene", what, expected);
  if (typeof what !== "string") {
    return wgsl(parts, read);
  }
  return SCENE_NAME.test(what)
    ? readyScene(what)
    : sourceInFile(what, await (file ?? read(what)), read);
}

/** In an attribute, WGSL parts have spaces between them. Any other URL is taken whole. */
function whatOf({ what, element }: Plan): What {
  const hasParts =
    typeof what === "string" && (WGSL_FILE.test(what) || /\s(data|blob):/.test(what));
  return element && hasParts ? what.split(/\s+/) : what;
}

async function loadForOverlay(what: What, instance: Library, files: Files, read: Download) {
  const isName = typeof what === "string" && SCENE_NAME.test(what);
  const source = await findSource(isName ? { effect: { mote: 1, scene: what } } : what, read);
  expect(source.read, "argument 'effect'", what, "an effect of emitters");
  const loaded = { effect: await source.read!(instance, files), world: 0n };
  await files.patiently(() => {
    loaded.world = instance.c.overlayLoad(loaded.effect);
    instance.check(instance.c.check(loaded.world));
  });
  return loaded;
}

function overlay(): Source {
  return {
    module: libraryModule(),
    open: (instance) => void instance.check(instance.c.openOverlay()),
  };
}

/** Loads the right module into the instance, and chooses its scene. */
export async function openSource(
  plan: Plan,
  instance: Library,
  gpu: WebAssembly.ModuleImports,
  backend: Backend,
  signal: AbortSignal,
  needs: Needs,
): Promise<Opened> {
  const { guest } = plan;
  const read = (url: string) => download(url, plan.blobs, signal);
  const source = guest ? overlay() : await findSource(whatOf(plan), read, plan.file);
  const copier = backend.table ? copierOf(backend.table) : (backend as Backend & Copier);
  const files = new Files(instance, copier, read, signal);
  files.onVideoFrame = needs.invalidate;
  const module = await source.module;
  await instance.load(module, {
    gpu,
    env: files.sides.imports(module),
    files: files.imports(),
    wasi_snapshot_preview1: systemImports(instance.heap),
  });
  signal.throwIfAborted();
  const ear = Reflect.has(instance.c, "hear") ? new Ear(instance, signal) : undefined;
  const copyImages = () => files.copyLiveImages(needs.refresh, needs.refused);
  return {
    files,
    copyImages,
    seed: (await source.open(instance, files)) ?? 0,
    beforeFrame(isMoving) {
      copyImages();
      guest?.beforeFrame();
      try {
        if (isMoving) {
          ear?.hear(plan.sound);
        }
      } catch (error) {
        plan.sound = undefined;
        needs.refused(error);
      }
    },
    started(recompile) {
      const load = (what: What) => loadForOverlay(what, instance, files, read).finally(recompile);
      guest?.started({ instance, signal, load });
    },
  };
}
