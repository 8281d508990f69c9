// What a page gives a running player: images, arrays, sound, a speed, and room.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { IS_FIREFOX } from "../tools/browsers.js";
import { Site } from "../tools/server.js";
import { untilPixel } from "./picture.js";
import { CANVAS, show } from "./players.js";
import { BACKENDS, moving, parameter, shown, visit } from "./visit.js";

declare const paint: (color: string, width?: number) => HTMLCanvasElement;

const BLOCK = { rate: 0, bursts: [[0, 1, 0, 0]], speed: 0, life: 600, size: 40 };
const TINTED = `@group(1) @binding(0) var photo: texture_2d<f32>;
  fn appear() { particle.color = textureLoad(photo, vec2u(), 0); }`;

function pngOf(...color: number[]): Buffer {
  const image = new PNG({ width: 1, height: 1 });
  image.data.set(color);
  return PNG.sync.write(image);
}

const GREY = `data:image/png;base64,${pngOf(99, 99, 99, 255).toString("base64")}`;

/** An image layer, under a particle with an image at x = 100 and one with a program at x = 220. */
const PICTURES = {
  mote: 1,
  camera: { projection: "flat" },
  layers: [
    { name: "back", image: GREY },
    {
      name: "front",
      emitters: [
        { ...BLOCK, name: "tile", position: [-60, 0, 0], look: { blend: "alpha", image: GREY } },
        {
          ...BLOCK,
          name: "dot",
          position: [60, 0, 0],
          look: { blend: "alpha", softness: 0 },
          wgsl: { code: TINTED },
          params: { photo: GREY },
        },
      ],
    },
  ],
};

function media(source: string, ...options: string[]): Buffer {
  return execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, ...options, "-"]);
}

/** A grey of 40 for a second, and then of 200. */
const CLIP = media(
  "color=s=32x18:r=5:d=2,format=gray,geq=40+160*gte(T\\,1),scale=out_range=tv,format=yuv420p",
  ...["-lossless", "1", "-colorspace", "bt709", "-f", "webm"],
);

function installPaint(): void {
  const canvas = document.createElement("canvas");
  const paint = (color: string, width = 8) => {
    const pen = Object.assign(canvas, { width, height: 8 }).getContext("2d")!;
    pen.fillStyle = color;
    pen.fillRect(0, 0, width, 8);
    return canvas;
  };
  Object.assign(window, { paint });
}

const set = (page: Page, name: string, source: string) =>
  page.evaluate(`(async () => player.set("${name}", ${source}))()`);

for (const [backend, before] of Object.entries(BACKENDS)) {
  test(`live textures on ${backend}`, async (t) => {
    const files = { "/clip.webm": CLIP, "/blue.png": pngOf(0, 0, 255, 255) };
    const other = await Site.open({ files });
    t.after(() => other.close());
    const { page } = await visit(t, { body: CANVAS, files, before });
    await page.evaluate(installPaint);
    await show(page, { effect: PICTURES }, { time: 5 });

    await t.test("a canvas is followed, at any size, wherever it is given", async () => {
      await set(page, "back.image", 'paint("red")');
      await set(page, "front.tile.look_image", 'paint("red")');
      await set(page, "front.dot.photo", 'paint("red")');
      await untilPixel(page, 220, 90, [255, 0, 0]);
      await page.evaluate(() => void paint("lime"));
      await untilPixel(page, 10, 10, [0, 255, 0]);
      await untilPixel(page, 100, 90, [0, 255, 0]);
      // A program on the CPU has the picture that it was given.
      await untilPixel(page, 220, 90, backend === "webgpu" ? [0, 255, 0] : [255, 0, 0]);
      await page.evaluate(() => void paint("#0000ff80", 16));
      await untilPixel(page, 10, 10, [0, 0, 128]);
    });

    await t.test(
      "an image is shown once it has loaded, and a bitmap after it is closed",
      async () => {
        await set(page, "back.image", 'Object.assign(new Image(), { src: "/blue.png" })');
        await untilPixel(page, 10, 10, [0, 0, 255]);
        await page.evaluate(async () => {
          const bitmap = await createImageBitmap(paint("yellow"));
          await player.set("back.image", bitmap);
          bitmap.close();
        });
        await untilPixel(page, 10, 10, [255, 255, 0]);
      },
    );

    await t.test("a file can be given as its bytes", async () => {
      await set(page, "back.image", 'await (await fetch("/blue.png")).bytes()');
      await untilPixel(page, 10, 10, [0, 0, 255]);
    });

    await t.test("a video plays, and one from another origin is refused", async () => {
      await page.evaluate(async () => {
        const src = URL.createObjectURL(await (await fetch("/clip.webm")).blob());
        const video = Object.assign(document.createElement("video"), {
          src,
          muted: true,
          preload: "auto",
          hidden: true,
        });
        await player.set("back.image", document.body.appendChild(video));
      });
      await untilPixel(page, 10, 10, [40, 40, 40]);
      await page.evaluate(() => document.querySelector("video")!.play());
      await untilPixel(page, 10, 10, [200, 200, 200]);
      const tainted = page.evaluate(async (src) => {
        const video = Object.assign(document.createElement("video"), { src, preload: "auto" });
        await new Promise((loaded) => (video.onloadeddata = loaded));
        await player.set("back.image", video);
      }, `${other.url}/clip.webm`);
      await assert.rejects(tainted, /TypeError: The image for 'back.image' is from another origin/);
      await assert.rejects(set(page, "back.image", "{}"), /TypeError: The value of 'back.image'/);

      // This one shows its origin only once it has loaded.
      await page.evaluate(async (src) => {
        document.querySelector("video")!.src = src;
        const event = await new Promise<ErrorEvent>((raised) =>
          player.addEventListener("error", raised),
        );
        event.preventDefault();
        document.title = event.message;
      }, `${other.url}/clip.webm`);
      assert.match(await page.title(), /another origin/);
      await untilPixel(page, 10, 10, [200, 200, 200]);
      assert.ok(await page.evaluate(() => player.state === "running" && player.time > 5));
    });
  });
}

const BARS = `@group(0) @binding(0) var<storage> bars: array<f32>;
  @group(0) @binding(1) var<uniform> loud: f32;
  @fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(bars[u32(at.x) / 100], step(0.3, loud), 0, 1);
  }`;

test("a player takes arrays, a speed and a media element's sound", async (t) => {
  const files = { "/hum.wav": media("sine=100:d=2,volume=6", "-f", "wav") };
  const { page } = await visit(t, { body: CANVAS, files });
  const tracks = { loud: { audio: "bass", range: [0, 1] } };
  await show(page, { effect: { mote: 1, passes: [{ wgsl: { code: BARS } }], tracks } });

  await set(page, "bars", "new Float32Array([0, 0.2, 1])");
  await untilPixel(page, 150, 9, [51, 0, 0]);
  await set(page, "bars", "new DataView(new Float32Array([9, 0, 0.6, 1]).buffer, 4)");
  await untilPixel(page, 150, 9, [153, 0, 0]);
  await assert.rejects(
    set(page, "bars", "new ArrayBuffer(5)"),
    /TypeError: .*byteLength of 'bars' is 5/,
  );
  await assert.rejects(
    set(page, "bars", "undefined"),
    /TypeError: The value of 'bars' is undefined/,
  );
  await assert.rejects(page.evaluate("player.set(5, 1)"), /TypeError: 'name' must be a string/);
  await assert.rejects(page.evaluate("mote.mount(null)"), /TypeError: 'canvas' must be/);
  const misplaced = await page.evaluate(async () => {
    const options = { wind: 60, fallback: "none" };
    const other = mote.mount(document.createElement("canvas"), "galaxy", options);
    const event = await new Promise<ErrorEvent>((raised) =>
      other.addEventListener("error", (event) => (event.preventDefault(), raised(event))),
    );
    other.destroy();
    return event.message;
  });
  assert.match(misplaced, /'wind'; expected parameters to be in 'settings'/);
  await assert.rejects(page.evaluate("player.speed = '2'"), /TypeError: The speed is '2'/);

  // Each frame moves the clock by the time between animation frames, times the speed.
  const pace = await page.evaluate(async () => {
    const marks: [number, number][] = [];
    player.speed = 0.01;
    player.addEventListener("frame", () =>
      marks.push([player.time, Number(document.timeline.currentTime)]),
    );
    await probe.until(() => marks.length > 8);
    return (1000 * (marks[8]![0] - marks[3]![0])) / (marks[8]![1] - marks[3]![1]);
  });
  assert.ok(Math.abs(pace - 0.01) < 0.001, `${pace}`);

  await page.mouse.click(5, 5);
  await page.evaluate(async () => {
    const audio = Object.assign(new Audio("/hum.wav"), { loop: true });
    player.speed = 1;
    player.listen(audio);
    await audio.play();
  });
  // With no sound card, Firefox runs no audio context. The scene then goes on in silence.
  await moving(page);
  await untilPixel(page, 50, 9, [0, IS_FIREFOX ? 0 : 255, 0]);
});

test("the element fills its parent, and counts by area", async (t) => {
  const { page } = await visit(t, {
    body: `<header style="margin:20px; width:200px; height:100px; background:blue">
      <mote-scene fill="parent" count="1000/Mpx" paused intensity="0" glow="0" dark-background="red"></mote-scene>
      <p style="margin:0; width:20px; height:20px; background:lime"></p></header>`,
  });
  await shown(page);
  await untilPixel(page, 215, 115, [255, 0, 0]);
  await untilPixel(page, 25, 25, [0, 255, 0]);
  await untilPixel(page, 225, 115, [0, 0, 0]);
  assert.equal(await parameter(page, "count"), "20");
  for (const [width, count] of [
    [220, "20"],
    [100, "10"],
  ] as const) {
    await page.evaluate(async (width) => {
      document.querySelector("header")!.style.width = `${width}px`;
      await probe.frames(3);
    }, width);
    assert.equal(await parameter(page, "count"), count);
  }
});
