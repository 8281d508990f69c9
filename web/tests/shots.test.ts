// Effects with layers, tracks, a loop, sound and video; seeking; live sound. ffmpeg makes the media.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { BROWSER } from "../tools/browsers.js";
import { NATIVE_BUILD, WEB_BUILD } from "../tools/paths.js";
import { DOWNLOADS } from "../tools/sizes.js";
import {
  assertColor,
  colorAt,
  difference,
  renderNative,
  screenshot,
  untilPixel,
} from "./picture.js";
import { CANVAS, mounted, show } from "./players.js";
import { moving, settled, SIZE, visit } from "./visit.js";

const FOLDER = join(WEB_BUILD, "shot", BROWSER);

// A square in the corner, as green as the sound is loud.
const METER = `@group(0) @binding(0) var<uniform> loud: f32;
@group(0) @binding(1) var<uniform> hiss: f32;
@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(0, loud, hiss, 1) * step(max(at.x, at.y), 40);
}`;

const SHOT = {
  mote: 1,
  duration: 2,
  loop: true,
  audio: "tone é.flac",
  layers: [
    { name: "clip", video: "clip é.webm" },
    { name: "air", emitters: [{ name: "dust", rate: 60, life: 1.5, spread: 3, size: 0.2 }] },
    { name: "title", text: "Mote", font: "font.ttf", size: 0.2 },
    { name: "meter", passes: [{ wgsl: "meter.wgsl" }] },
  ],
  tracks: {
    "meter.loud": { audio: "bass", range: [0, 1], release: 0.01 },
    "title.rotation": [
      [0, "0deg", "ease-in-out"],
      [1, "40deg"],
      [2, "0deg"],
    ],
  },
};

/** Writes the files for the native command, and gives them for the site. */
function makeShot(): Record<string, Uint8Array> {
  const make = (name: string, source: string, ...options: string[]) =>
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", source, ...options, name], {
      cwd: FOLDER,
    });
  const cache = readFileSync(join(NATIVE_BUILD, "CMakeCache.txt"), "utf8");
  mkdirSync(FOLDER, { recursive: true });
  cpSync(/^MOTE_DEFAULT_FONT:\w+=(.*)/m.exec(cache)![1]!, join(FOLDER, "font.ttf"));
  writeFileSync(join(FOLDER, "meter.wgsl"), METER);
  writeFileSync(join(FOLDER, "shot.json"), JSON.stringify(SHOT));
  // Silent, and from 1 s a low tone in the right channel, at 0.6 of full scale.
  make(SHOT.audio, "aevalsrc=0|0.6*gte(t\\,1)*sin(2*PI*100*t):d=2");
  // Frame N is a grey of 10 N, up to 140.
  const greys = "color=s=64x36:r=10:d=1.5,format=gray,geq=10*N,scale=out_range=tv,format=yuv420p";
  make("clip é.webm", greys, "-lossless", "1", "-colorspace", "bt709");
  return Object.fromEntries(
    readdirSync(FOLDER).map((name) => [`/shot/${name}`, readFileSync(join(FOLDER, name))]),
  );
}

const seek = (page: Page, time: number) => page.evaluate((time) => player.seek(time), time);

test("a shot with layers, tracks, a loop, sound and video", async (t) => {
  const { page } = await visit(t, { body: CANVAS, files: makeShot() });

  await t.test("agrees with the native render, wherever it seeks", async (t) => {
    await show(page, "/shot/shot.json", { paused: true, time: 0.35 });
    assert.equal(await page.evaluate(() => player.duration), 2);
    const stops = [
      { time: 0.35, grey: 30, green: 0 },
      { time: 2.7, grey: 70, green: 0 },
      { time: 1.25, grey: 120, green: 153 },
    ];
    for (const { time, grey, green } of stops) {
      const words = ["--size", `${SIZE.width}x${SIZE.height}`, "--time", `${time}`];
      const native = await renderNative(`shot-${time}`, join(FOLDER, "shot.json"), ...words);
      if (time !== stops[0]!.time) {
        await seek(page, time);
        assert.ok(Math.abs((await page.evaluate(() => player.time)) - time) < 1e-6);
      }
      await untilPixel(page, 315, 5, [grey, grey, grey]);
      const picture = await screenshot(page, `shot-${time}`);
      const off = difference(picture, native);
      t.diagnostic(`at ${time} s it differs by ${off.toFixed(3)}`);
      assertColor(colorAt(picture, 20, 20), [0, green, 0]);
      assert.ok(off <= 1 && off < difference(native, native, 8) / 2, `it differs by ${off}`);
    }
    await assert.rejects(seek(page, -1), /The time is -1/);
  });

  await t.test("plays its video on, with motion blur too, and then rests", async () => {
    const effect = {
      mote: 1,
      shutter: 0.01,
      shutter_samples: 2,
      layers: [{ video: "/shot/clip é.webm" }],
    };
    await show(page, { effect });
    await untilPixel(page, 315, 5, [140, 140, 140]);
    await page.evaluate(() => player.pause());
    await settled(page);
  });

  await t.test("names a file that it cannot read", async () => {
    const [sound] = await mounted(page, "/shot/shot.json", {
      settings: { audio: "/shot/meter.wgsl" },
    });
    assert.match(sound!, /Cannot read the sound '\/shot\/meter\.wgsl'/);
    const [video] = await mounted(page, {
      effect: { mote: 1, layers: [{ video: "/shot/font.ttf" }] },
    });
    assert.match(video!, /Cannot read the video '\/shot\/font\.ttf'/);
    await page.evaluate(() => probe.errors.splice(0).length);
  });
});

test("a seek gives the picture of a scene that started at that time", async (t) => {
  const { page } = await visit(t, { body: CANVAS });
  const scenes = [
    ["/wasm/boids.wasm", { count: 200 }],
    ["backdrop", { simulation: "inline" }],
  ] as const;
  for (const [scene, settings] of scenes) {
    const expected = await show(page, scene, { paused: true, time: 0.8, settings });
    await seek(page, 1.4);
    assert.ok(difference(await screenshot(page), expected) > 0.2, scene);
    await seek(page, 0.8);
    assert.ok(difference(await screenshot(page), expected) < 0.01, scene);
  }
  // Scrolling gives a new time before the last has been drawn. The backdrop then needs no worker.
  const expected = await screenshot(page);
  await show(page, "backdrop", { paused: true });
  await page.evaluate(async () => {
    for (const time of [0.3, 0.6, 0.2, 0.7]) {
      player.time = time;
      await probe.frames(1);
    }
    await player.seek(0.8);
  });
  assert.ok(difference(await screenshot(page), expected) < 0.01);
});

test("tracks follow the sound of an audio node", async (t) => {
  const { page, site } = await visit(t, { body: CANVAS, files: { "/meter.wgsl": METER } });
  const tracks = {
    loud: { audio: "bass", range: [0, 1] },
    hiss: { audio: "treble", range: [0, 1] },
  };
  await show(page, { effect: { mote: 1, passes: [{ wgsl: "meter.wgsl" }], tracks } });
  assert.deepEqual(
    site.log.filter((path) => path.startsWith("/mote/")).sort(),
    DOWNLOADS.library.files.map((file) => `/mote/${file}`).sort(),
  );
  // An offline context needs neither a sound card nor a click. Its analyser keeps the last samples.
  await page.evaluate(async () => {
    const context = new OfflineAudioContext(1, 48000, 48000);
    const tone = new OscillatorNode(context, { frequency: 100 });
    player.listen(tone.connect(new GainNode(context, { gain: 0.6 })));
    tone.start();
    await probe.frames(8);
    await context.startRendering();
  });
  await untilPixel(page, 20, 20, [0, 153, 0]);
  await page.evaluate(() => player.listen(null));
  await untilPixel(page, 20, 20, [0, 0, 0]);
  await assert.rejects(
    page.evaluate(() => player.listen(new Image() as never)),
    /TypeError: The sound is .*expected an <audio>/,
  );
  await moving(page);
});
