// The programs of docs/typescript.md. Each draws its first frames, with its clock held at 0.
import { build } from "esbuild";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { PNG } from "pngjs";
import { WEB } from "../tools/paths.js";
import { assertColor, type Color, colorAt, forEachPixel, screenshot } from "./picture.js";
import { SIZE, visit } from "./visit.js";

const [X, Y] = [SIZE.width / 2, SIZE.height / 2];

const bytes = (...channels: number[]) => channels.map((channel) => 255 * channel) as Color;
const light = (color: Color) => color[0] + color[1] + color[2];

/** The mean colour of the pixels for which a test holds. */
function meanOf(picture: PNG, holds: (x: number, y: number) => boolean): Color {
  const sum: Color = [0, 0, 0];
  let count = 0;
  forEachPixel(picture, (color, x, y) => {
    if (holds(x, y)) {
      color.forEach((channel, index) => (sum[index]! += channel));
      count++;
    }
  });
  return sum.map((channel) => channel / count) as Color;
}

const near = (x: number, y: number, radius: number) => (u: number, v: number) =>
  Math.hypot(u - x, v - y) < radius;

function shareOf(picture: PNG, holds: (color: Color) => boolean): number {
  let count = 0;
  forEachPixel(picture, (color) => (count += Number(holds(color))));
  return count / (picture.width * picture.height);
}

const PICTURES: Record<string, (picture: PNG) => void> = {
  triangle(picture) {
    assertColor(colorAt(picture, X, Y), bytes(0.9, 0.3, 0.45));
    assert.ok(Math.abs(shareOf(picture, ([red]) => red > 0) - 0.7 / 4) < 0.005);
  },
  aspect(picture) {
    for (let distance = 10; distance < Y; distance++) {
      assert.ok(
        Math.abs(
          light(colorAt(picture, X + distance, Y)) - light(colorAt(picture, X, Y + distance)),
        ) < 30,
      );
    }
    assert.ok(shareOf(picture, ([red]) => red > 100) > 0.1);
  },
  noise(picture) {
    // Simplex noise is 0 at the origin, and the middle of magma is (0.72, 0.21, 0.47).
    const [red, green, blue] = meanOf(picture, () => true);
    assert.ok(red > blue * 0.8 && blue > green && green > 20);
    assert.ok(Math.abs(light(colorAt(picture, 10, 10)) - light(colorAt(picture, 300, 170))) > 10);
  },
  mesh(picture) {
    const share = 40.5 / (0.9 * Y); // of the way from the white middle to the red corner
    const [red, green] = colorAt(picture, X + 40, Y);
    assert.ok(red > 250 && Math.abs(green - 255 * (1 - 0.8 * share)) < 3);
    assertColor(colorAt(picture, X + 85, Y), [0, 0, 0]);
  },
  instances(picture) {
    // Plasma runs from purple at the rim to orange in the middle.
    assert.ok(meanOf(picture, near(X, Y, 30))[1] > 2 * meanOf(picture, near(0, 0, 30))[1]);
    assert.ok(shareOf(picture, (color) => String(color) === "10,5,26") > 0.2);
  },
  film(picture) {
    assert.ok(light(colorAt(picture, Math.round(0.62 * 2 * X), Math.round(0.33 * 2 * Y))) > 700);
    assert.ok(
      light(meanOf(picture, near(0, 0, 10))) < 0.7 * light(meanOf(picture, near(X, 0, 10))),
    );
  },
  galaxy(picture) {
    const [core, rim] = [meanOf(picture, near(X, Y, 8)), meanOf(picture, near(X + 80, Y, 20))];
    assert.ok(
      core[0] > 100 && core[0] > core[2] && rim[2] > rim[0] && light(rim) < light(core) / 3,
    );
  },
  particles(picture) {
    // The attractor stays within 2 of the origin along x.
    assert.ok(light(meanOf(picture, near(X, Y, 60))) > 60);
    assertColor(
      meanOf(picture, (x) => x > X + 1.75 * 0.34 * 2 * Y + 2),
      bytes(0.01, 0.01, 0.03),
    );
  },
  boids(picture) {
    const covered = shareOf(picture, (color) => String(color) !== "10,5,26");
    assert.ok(Math.abs(covered - (1500 * 2.4 * (0.011 * Y) ** 2) / (4 * X * Y)) < 0.01);
  },
  sprites(picture) {
    assertColor(colorAt(picture, X - 100, Y), [0x3b, 0x2a, 0x7a]);
    assert.ok(shareOf(picture, (color) => String(color) === "255,200,87") > 0.005);
    assert.ok(shareOf(picture, (color) => light(color) > 750) > 0.005);
  },
  world(picture) {
    const [red, , blue] = meanOf(picture, near(X, Y, 25));
    assert.ok(red > 40 && red > 1.5 * blue && light(meanOf(picture, near(0, 0, 20))) < red);
  },
  scene(picture) {
    assert.ok(light(meanOf(picture, near(X, Y, 8))) > 50 + light(meanOf(picture, near(0, 0, 20))));
  },
  vertices(picture) {
    const isSpray = (color: Color) => color[2] > 200;
    assert.ok(shareOf(picture, isSpray) > 0.001);
    assert.equal(light(meanOf(picture, (x, y) => y < Y || Math.abs(x - X) > 30)), 0);
  },
  three(picture) {
    // The ring crosses in front of the planet, and is hidden behind it.
    const redness = (x: number, y: number) => meanOf(picture, near(x, y, 3))[0];
    const [front, behind, beside] = [
      redness(X, Y + 42),
      redness(X + 25, Y - 25),
      redness(X + 65, Y - 18),
    ];
    assert.ok(front > 150 && beside > 150 && behind < 50, `${front}, ${behind}, ${beside}`);
    assert.ok(colorAt(picture, X + 25, Y - 25)[2] > 60);
  },
};

const TITLES = { sort: "1,2,0", geometry: "4 triangles, 4 points" };

/** Those that simulate need some frames, and their clocks run. */
const FRAMES: Record<string, number> = { world: 16, vertices: 8, three: 12 };

async function bundle(name: string): Promise<Uint8Array> {
  const folder = join(WEB, "examples/gpu");
  const contents = readFileSync(join(folder, `${name}.ts`), "utf8").replace(
    /\b\d_000_000\b/,
    "50_000",
  );
  const { outputFiles } = await build({
    stdin: { contents, loader: "ts", resolveDir: folder },
    bundle: true,
    format: "esm",
    write: false,
    alias: { "mote-scene/gpu": "/mote/gpu.js", "mote-scene/geometry": "/mote/geometry.js" },
    external: ["/mote/*"],
  });
  return outputFiles[0]!.contents;
}

/** In the page: it gets so many frames, a thirtieth of a second apart, and then its title is set. */
function rationFrames(count: number): void {
  const request = requestAnimationFrame.bind(window);
  let given = 0;
  window.requestAnimationFrame = (callback) =>
    request(() => {
      const submits = probe.submits;
      if (given < count) {
        callback((1000 * given) / 30);
        given += Number(probe.submits > submits || probe.devices.length === 0);
        document.title ||= given === count ? "drawn" : "";
      }
    });
}

test("the tutorial's programs draw their pictures", async (t) => {
  const names = [...Object.keys(PICTURES), ...Object.keys(TITLES)];
  const bundles = await Promise.all(
    names.map(async (name) => [`/${name}.js`, await bundle(name)] as const),
  );
  const body =
    '<style>div { display: none }</style><canvas style="position: fixed; width: 100%; height: 100%"></canvas>';
  const { page } = await visit(t, {
    body,
    files: { ...Object.fromEntries(bundles), "/page.js": "" },
  });
  for (const name of names) {
    await t.test(name, async () => {
      await page.reload();
      await page.evaluate(rationFrames, name in TITLES ? 0 : (FRAMES[name] ?? 1));
      await page.evaluate(async (name) => {
        await import(`/${name}.js`);
        await probe.until(() => document.title);
        await probe.devices[0]?.queue.onSubmittedWorkDone();
      }, name);
      assert.equal(await page.title(), TITLES[name as keyof typeof TITLES] ?? "drawn");
      PICTURES[name]?.(await screenshot(page, `example-${name}`));
      assert.deepEqual(await page.evaluate(() => probe.errors), []);
    });
  }
});
