// Images: how they are named, decoded and swapped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { PNG } from "pngjs";
import { IS_FIREFOX } from "../tools/browsers.js";
import { assertColor, colorAt, screenshot } from "./picture.js";
import { CANVAS, mounted, show } from "./players.js";
import { assertCollected, settled, visit } from "./visit.js";

const PHOTO = "@group(0) @binding(0) var photo: texture_2d<f32>;";

// The top left of the page shows the texels one by one, premultiplied; the rest repeats the edge.
const TEXELS = `${PHOTO} @fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(textureLoad(photo, min(vec2u(at.xy), textureDimensions(photo) - 1), 0).rgb, 1);
}`;

function png(width: number, ...bytes: number[]): Buffer {
  const size = { width, height: bytes.length / 4 / width };
  return PNG.sync.write(Object.assign(new PNG(size), { data: Buffer.from(bytes) }));
}

/** With a chunk after its header. */
function withChunk(file: Buffer, name: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  chunk.writeUint32BE(data.length);
  chunk.writeUint32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([file.subarray(0, 33), chunk, file.subarray(33)]);
}

test("the browser decodes images, and a missing one changes nothing", async (t) => {
  const files = { "/a.png": png(1, 10, 20, 30, 255), "/b.png": png(1, 200, 100, 0, 255) };
  const { page } = await visit(t, { body: CANVAS, files });
  const options = { paused: true, settings: { photo: "a.png" } };
  assert.deepEqual(colorAt(await show(page, { wgsl: TEXELS }, options), 9, 9), [10, 20, 30]);
  await page.evaluate(() => player.set("photo", "b.png"));
  await assert.rejects(
    page.evaluate(() => player.set("photo", "c.png")),
    /c.png.*404/,
  );
  await settled(page);
  assert.deepEqual(colorAt(await screenshot(page), 9, 9), [200, 100, 0]);
});

test("a texture with no image is explained without a word of C, and can be given one", async (t) => {
  const files = { "/a.png": png(1, 10, 20, 30, 255) };
  const { page } = await visit(t, { body: CANVAS, files });
  const [message] = await mounted(page, { wgsl: TEXELS });
  assert.match(message!, /'photo'.*image/);
  assert.doesNotMatch(message!, /mote_/);
  await page.evaluate(() => player.set("photo", "a.png"));
  assert.deepEqual(colorAt(await screenshot(page), 9, 9), [10, 20, 30]);
});

test("a URL of any length names an image, in a setting or an effect", async (t) => {
  const padded = withChunk(png(1, 10, 20, 30, 255), "tEXt", Buffer.from(`a\0${"b".repeat(3000)}`));
  const base64 = `data:image/png;base64,${padded.toString("base64")}`;
  const escaped = `data:image/png,${padded.toString("hex").replace(/../g, "%$&")}`;
  const signed = `/a.png?signature=${"0".repeat(2000)}`;
  const files = { "/a.png": padded };
  const headers = { "Content-Security-Policy": "connect-src 'self'" };
  const { page } = await visit(t, { body: CANVAS, files, headers });
  await show(page, { wgsl: TEXELS }, { paused: true, settings: { photo: base64 } });
  for (const url of [base64, escaped, signed]) {
    await page.evaluate((url) => player.set("photo", url), url);
    await settled(page);
    assert.deepEqual(colorAt(await screenshot(page), 9, 9), [10, 20, 30]);
    assert.equal(await page.evaluate(() => player.get("photo")), url);
  }
  await assert.rejects(
    page.evaluate((url) => player.set("photo", url), base64.replace("iVBO", "AAAA")),
    ({ message }: Error) => /read the image 'data:image\/png/.test(message) && message.length < 999,
  );

  const wgsl = `data:text/plain;base64,${btoa(TEXELS)}`;
  const effect = { mote: 1, passes: [{ wgsl }], params: { photo: base64 } };
  for (const what of [{ effect }, `data:application/json;base64,${btoa(JSON.stringify(effect))}`]) {
    assert.deepEqual(colorAt(await show(page, what, { paused: true }), 9, 9), [10, 20, 30]);
  }
});

test("a PNG gives the pixels that it holds, whatever its other chunks say", async (t) => {
  const quarterTurn = Buffer.from("4d4d002a00000008000101120003000000010006000000000000", "hex");
  const pixels = png(3, 255, 0, 0, 255, 200, 100, 50, 2, 200, 100, 50, 128);
  const gamma = Buffer.from("000186a0", "hex");
  const files = { "/a.png": withChunk(withChunk(pixels, "eXIf", quarterTurn), "gAMA", gamma) };
  const { page } = await visit(t, { body: CANVAS, files });
  const picture = await show(page, { wgsl: TEXELS }, { settings: { photo: "a.png" } });
  assert.deepEqual(colorAt(picture, 0, 2), [255, 0, 0]);
  assertColor(colorAt(picture, 1, 2), [2, 1, 0]);
  assertColor(colorAt(picture, 2, 2), [100, 50, 25]);

  // A scene in C reads them with straight alpha. Firefox premultiplies and back, rounding up.
  const copied = await page.evaluate(async () => {
    const write = Reflect.get(Uint8Array.prototype, "set");
    let copied: number[] = [];
    Uint8Array.prototype.set = function (bytes, at) {
      copied = bytes.length === 12 && bytes[7] === 2 ? Array.from(bytes) : copied;
      write.call(this, bytes, at);
    };
    await player.set("photo", "a.png?again");
    return copied;
  });
  [200, 100, 50].forEach((channel, index) => {
    const slack = IS_FIREFOX ? 255 / 2 : 0;
    assert.ok(Math.abs(copied[4 + index]! - channel) <= slack, copied.join());
  });
});

test("swapping a texture keeps memory flat, and time goes on", async (t) => {
  const wgsl = `${PHOTO} @group(0) @binding(1) var<uniform> time: f32;
    @fragment fn paint() -> @location(0) vec4f {
      return vec4f(textureLoad(photo, vec2i(), 0).r, f32(time >= 5), 0, 1);
    }`;
  const files = { "/a.png": png(1, 0, 0, 0, 255) };
  const { page } = await visit(t, { body: CANVAS, files, before: watchLargeArrays });
  await show(page, { wgsl }, { time: 5, settings: { photo: "a.png" } });
  await page.evaluate(() => player.pause()); // from now on, a new start would stay at time 0
  const swap = async (reds: number[]) => {
    await page.evaluate(async (reds) => {
      const canvas = new OffscreenCanvas(1280, 720);
      const context = canvas.getContext("2d", { willReadFrequently: true })!;
      for (const red of reds) {
        context.fillStyle = `rgb(${red} 0 0)`;
        context.fillRect(0, 0, 9, 9);
        const url = URL.createObjectURL(await canvas.convertToBlob());
        const done = player.set("photo", url);
        URL.revokeObjectURL(url);
        await done;
      }
    }, reds);
    await settled(page);
  };
  const holdings = () =>
    page.evaluate(() => ({
      held: probe.held.size,
      wasm: (probe.memories.at(-1)!.deref() as WebAssembly.Memory).buffer.byteLength,
      decoded: largeArrays.filter((array) => array.deref()).length,
    }));
  await swap([1, 2, 3]);
  const early = await holdings();
  await swap([...Array(21).keys(), 200]);
  await assertCollected(page, holdings, { ...early, decoded: 1 });
  assert.deepEqual(colorAt(await screenshot(page), 9, 9).slice(0, 2), [200, 255]);

  // The revoked file is still there for a new device.
  await page.evaluate(async () => {
    const ready = new Promise((resolve) => player.addEventListener("ready", resolve));
    await probe.loseDevice();
    await ready;
  });
  assert.equal(colorAt(await screenshot(page), 9, 9)[0], 200);
});

declare const largeArrays: WeakRef<object>[];

function watchLargeArrays(): void {
  Object.assign(window, { largeArrays: [] });
  window.Uint8Array = new Proxy(Uint8Array, {
    construct(target, given) {
      const array = Reflect.construct(target, given) as object;
      if (given[0] === 1280 * 720 * 4) {
        largeArrays.push(new WeakRef(array));
      }
      return array;
    },
  });
}
