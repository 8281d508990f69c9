// The imports of web/wasm/files.c.
import { expect } from "../arguments.js";
import { brief, type Bytes, decodeText } from "../download.js";
import type { Value } from "../types.js";
import type { LibraryExports } from "../wasm/exports.js";
import { mote_shown_character, web_result } from "../wasm/generated/c.js";
import type { FilesImports } from "../wasm/generated/calls.js";
import type { Instance } from "../wasm/instance.js";
import type { Copier } from "./copier.js";
import { isImage, LiveImage } from "./live.js";
import type * as Media from "./media.js";
import { Sides } from "./sides.js";

const DEFAULT_FONT = '"DejaVu Sans", system-ui, sans-serif';
/** The name under which side modules are awaited. No file can have it. */
const SIDES = "\0";
const MEASURES = [web_result.width, web_result.height, web_result.left, web_result.top];

export type Download = (url: string) => Promise<Bytes>;

/** An effect's URL, which its paths are relative to; and the URLs of files that came with it. */
export interface Home {
  url?: string;
  files?: Record<string, string>;
}

/** A file, decoded in one way. */
interface Reading {
  arrival: Promise<unknown>;
  outcome?: { value: unknown } | { error: Error };
}

function readingOf(coming: Promise<unknown>): Reading {
  const reading: Reading = {
    arrival: coming.then(
      (value) => (reading.outcome = { value }),
      (error: Error) => (reading.outcome = { error }),
    ),
  };
  return reading;
}

let fontCount = 0;
let media: typeof Media | undefined;

export async function loadMedia(): Promise<typeof Media> {
  return (media ??= await import("./media.js"));
}

function decodeFile(bytes: Bytes): Bytes {
  const isUtf16 = bytes[0]! + bytes[1]! === 0xff + 0xfe;
  return isUtf16 ? new TextEncoder().encode(decodeText(bytes)) : bytes;
}

export class Files {
  /** A video has come to the frame that was asked for earlier. */
  onVideoFrame?: () => void;
  readonly sides = new Sides();
  readonly #instance: Instance<LibraryExports>;
  readonly #signal: AbortSignal;
  readonly #copier: Copier;
  readonly #download: Download;
  /** The names that the page has given. */
  readonly #ofPage = new Set<string>();
  /** The URLs that are too long for a parameter, by the names that stand for them. */
  readonly #longUrls = new Map<string, string>();
  /** Likewise, the page's own objects: the contents of files, and live images. */
  readonly #objects = new Map<string, Blob | ArrayBuffer | ArrayBufferView | LiveImage>();
  /** Where each effect's files are, by the folder that C takes it to be in. */
  readonly #homes = new Map<string, Home>();
  #nameCount = 0;
  /** By name, and then by kind and the side that a drawing is given. */
  readonly #readings = new Map<string, Record<string, Reading>>();
  readonly #fonts: Media.CanvasFont[] = [];
  readonly #playbacks = new Map<number, Media.Playback>();
  #awaited?: Promise<unknown>;

  constructor(
    instance: Instance<LibraryExports>,
    copier: Copier,
    download: Download,
    signal: AbortSignal,
  ) {
    this.#instance = instance;
    this.#copier = copier;
    this.#download = download;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#playbacks.forEach((each) => each.close()));
  }

  /** The name by which C knows a URL. */
  nameOf(url: string): string {
    if (brief(url) === url) {
      return url;
    }
    const [name = `${brief(url)}${++this.#nameCount}`] =
      [...this.#longUrls].find(([, known]) => known === url) ?? [];
    this.#longUrls.set(name, url);
    return name;
  }

  /** The same, for what the page has given a parameter. */
  nameOfPage(parameter: string, given: Value): string {
    if (typeof given === "object" && !(given instanceof URL)) {
      return this.#nameOfObject(parameter, given);
    }
    const [url, count] = [String(given), this.#longUrls.size];
    const name = this.nameOf(url);
    // The effect's own stay, since a parameter can go back to its default.
    if (name === url || this.#longUrls.size > count) {
      this.#ofPage.add(name);
    }
    return name;
  }

  #nameOfObject(parameter: string, given: object): string {
    for (const [name, known] of this.#objects) {
      if (
        known === given ||
        (known instanceof LiveImage && known.image === given && !known.hasGrown)
      ) {
        return name;
      }
    }
    const isFile =
      given instanceof Blob || given instanceof ArrayBuffer || ArrayBuffer.isView(given);
    const expected = "a URL, a file's bytes, a video, a canvas or an image";
    expect(isFile || isImage(given), `value of '${parameter}'`, given, expected);
    const name = `${parameter} ${++this.#nameCount}`;
    const { c } = this.#instance;
    this.#objects.set(name, isImage(given) ? new LiveImage(given, parameter, c) : (given as Blob));
    this.#ofPage.add(name);
    return name;
  }

  /** Gives the path by which C should know an effect. Only the second and later need folders. */
  addEffect(name: string, home: Home): string {
    const folder = this.#homes.size > 0 ? `${this.#homes.size}/` : "";
    this.#homes.set(folder, home);
    return folder + name;
  }

  urlOf(name: string): string {
    return this.#longUrls.get(name) ?? name;
  }

  /** Forgets the page's files, but for those URLs and those names. */
  keepOfPage(urls: unknown[], names: string[]): void {
    for (const name of this.#ofPage) {
      if (!names.includes(name) && !urls.includes(this.urlOf(name))) {
        const object = this.#objects.get(name);
        if (object instanceof LiveImage) {
          object.release();
        }
        [this.#ofPage, this.#longUrls, this.#objects, this.#readings].forEach((each) =>
          each.delete(name),
        );
      }
    }
  }

  /** Before a frame. `grown` is called first, once, if an image needs a new name. */
  copyLiveImages(grown: () => void, refused: (error: unknown) => void): void {
    const images = () => [...this.#objects.values()].filter((each) => each instanceof LiveImage);
    if (images().filter((live) => live.notice()).length > 0) {
      grown();
    }
    for (const live of images()) {
      try {
        live.copy(this.#copier);
      } catch (error) {
        refused(error);
      }
    }
  }

  /** Repeats a call for as long as it fails for want of a file. The first try is made at once. */
  async patiently(call: () => unknown): Promise<void> {
    for (;;) {
      this.#awaited = undefined;
      try {
        call();
        return;
      } catch (error) {
        const awaited = this.#awaited as Promise<unknown> | undefined;
        if (!awaited) {
          throw error;
        }
        await awaited;
        this.#signal.throwIfAborted();
      }
    }
  }

  // A page gives URLs. An effect file gives paths, where # and ? are only characters.
  locate(name: string): string {
    const url = this.urlOf(name);
    if (this.#ofPage.has(name) || /^(https?|data|blob):/.test(url)) {
      return url;
    }
    const [numbered = ""] = /^\d+\//.exec(url) ?? [];
    const folder = this.#homes.has(numbered) ? numbered : "";
    const home = this.#homes.get(folder);
    const path = url.slice(folder.length);
    const resolved = (path: string, base = "file:///a/b/c/") =>
      new URL(path.replace(/[%#?]/g, encodeURIComponent), base).href;
    const [, bundled] =
      Object.entries(home?.files ?? {}).find(([own]) => resolved(own) === resolved(path)) ?? [];
    return bundled ?? (home?.url ? resolved(path, home.url) : path);
  }

  async #bytesOf(name: string): Promise<Bytes> {
    const object = this.#objects.get(name);
    if (!object) {
      return this.#download(this.locate(name));
    }
    const parts = object instanceof LiveImage ? [] : [object as BlobPart];
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }

  #read(kind: string, name: string, decode: (bytes: Bytes) => unknown): Promise<unknown> {
    const decodeOrExplain = async (bytes: Bytes) => {
      try {
        return await decode(bytes);
      } catch (error) {
        throw new Error(`Cannot read the ${kind} '${name}': ${(error as Error).message}`);
      }
    };
    return this.#bytesOf(name).then(decodeOrExplain);
  }

  #take<Value>(
    kind: string,
    name: string,
    decode: (bytes: Bytes) => Value | Promise<Value>,
    side = 0,
  ) {
    return this.#arrived(kind + side, name, () => this.#read(kind, name, decode)) as Value;
  }

  /** Starts it the first time, and throws until it has come. */
  #arrived(key: string, name: string, start: () => Promise<unknown>): unknown {
    const readings = this.#readings.get(name) ?? {};
    this.#readings.set(name, readings);
    const { arrival, outcome } = (readings[key] ??= readingOf(start()));
    if (!outcome) {
      this.#awaited = arrival;
      throw new Error(
        `'${name === SIDES ? key : name}' is still on its way. Read files when the scene is made.`,
      );
    }
    if ("error" in outcome) {
      delete readings[key]; // so that a later call tries again
      throw outcome.error;
    }
    return outcome.value;
  }

  /** Like a file, the code that reads media has to come first. */
  #needMedia(): typeof Media {
    if (!media) {
      this.#awaited = loadMedia();
      throw new Error("The browser is not ready for media. Read files when the scene is made.");
    }
    return media;
  }

  /** The file and the code to decode it are downloaded side by side. */
  #takeMedia<Value>(
    kind: string,
    name: string,
    decode: (media: typeof Media, bytes: Bytes) => Promise<Value>,
    side?: number,
  ): Value {
    loadMedia().catch(() => {}); // decoding reports it
    return this.#take(kind, name, async (bytes) => decode(await loadMedia(), bytes), side);
  }

  async #addFont(bytes: Bytes): Promise<string> {
    const face = await new FontFace(`mote-font-${++fontCount}`, bytes).load();
    this.#signal.throwIfAborted();
    document.fonts.add(face);
    this.#signal.addEventListener("abort", () => document.fonts.delete(face));
    return face.family;
  }

  #give(result: number, bytes: ArrayLike<number> | string, ...measures: number[]): void {
    const { heap } = this.#instance;
    heap.putWord(result + web_result.bytes, this.#instance.copyIn(bytes));
    heap.putWord(result + web_result.size, bytes.length);
    measures.forEach((measure, index) => heap.putWord(result + MEASURES[index]!, measure));
  }

  /** An import that gives 0, and the message, if `fill` throws. */
  #reader(fill: (path: string, result: number, side: number) => number | void) {
    return (path: number, result: number, side = 0): number => {
      try {
        return fill(this.#instance.heap.text(path), result, side) ?? 1;
      } catch (error) {
        this.#give(result, (error as Error).message);
        return 0;
      }
    };
  }

  imports() {
    const { heap } = this.#instance;
    return {
      read: this.#reader((path, result) => {
        this.#give(result, this.#take("file", path, decodeFile));
      }),

      joinSide: this.#reader((side) => {
        this.#arrived(side, SIDES, () => this.sides.join(side, this.#instance));
      }),

      readImage: this.#reader((path, result, side) => {
        const live = this.#objects.get(path);
        const decode = async (media: typeof Media, bytes: Bytes) => {
          const bitmap = live instanceof LiveImage ? live.still() : media.decodeImage(bytes, side);
          return media.pixelsOf(await bitmap, this.#copier, this.#signal);
        };
        const { data, width, height } = this.#takeMedia("image", path, decode, side);
        this.#give(result, data, width, height);
      }),

      readSound: this.#reader((path, result, start) => {
        const sound = this.#takeMedia("sound", path, (media, bytes) => media.decodeSound(bytes));
        this.#give(
          result,
          media!.stretchOf(sound, start),
          sound.sampleRate,
          sound.numberOfChannels,
        );
      }),

      openVideo: this.#reader((path, result, key) => {
        const first = this.#takeMedia("video", path, (media, bytes) =>
          media.loadVideo(bytes, this.#signal),
        );
        this.#playbacks.set(key, new media!.Playback(first, () => this.onVideoFrame?.()));
        heap.putWord(result + web_result.size, Math.round(first.duration * 1000));
        heap.putWord(result + web_result.width, first.videoWidth);
        heap.putWord(result + web_result.height, first.videoHeight);
      }),

      showFrame: (key: number, time: number, object: number) => {
        this.#playbacks
          .get(key)!
          .show(time, (video, size) => this.#copier.copyImage(video, object, size));
      },

      findTexture: (path: number) => {
        const live = this.#objects.get(heap.text(path));
        return live instanceof LiveImage ? live.texture : 0n;
      },

      closeVideo: (key: number) => {
        this.#playbacks.get(key)?.close();
        this.#playbacks.delete(key);
      },

      openFont: this.#reader((path, result) => {
        const family = path
          ? this.#takeMedia("font", path, (_, bytes) => this.#addFont(bytes))
          : DEFAULT_FONT;
        const font = new (this.#needMedia().CanvasFont)(family);
        const [ascent, descent] = font.heights();
        heap.view.setFloat32(result + web_result.ascent, ascent!, true);
        heap.view.setFloat32(result + web_result.descent, descent!, true);
        return this.#fonts.push(font);
      }),

      shape: (font: number, text: number, size: number, result: number) => {
        this.#give(result, this.#fonts[font - 1]!.shape(heap.bytes.subarray(text, text + size)));
      },

      orderText: (characters: number, count: number, shown: number) => {
        const codes = Array.from(new Uint32Array(heap.bytes.buffer, characters, count));
        const joined = media!.joinedForms(codes);
        media!.orderText(codes).forEach(({ index, form, rightToLeft }, place) => {
          const at = shown + place * mote_shown_character.SIZE;
          heap.putWord(at + mote_shown_character.index, index);
          heap.putWord(at + mote_shown_character.form, joined[index] ?? form);
          heap.bytes[at + mote_shown_character.right_to_left] = Number(rightToLeft);
        });
      },

      drawGlyph: (font: number, glyph: number, pixelsPerEm: number, result: number) => {
        const { coverage, width, height, left, top } = this.#fonts[font - 1]!.draw(
          glyph,
          pixelsPerEm,
        );
        this.#give(result, coverage, width, height, left, top);
      },
    } satisfies FilesImports;
  }
}
