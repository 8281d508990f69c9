// mote-scene/gpu: shaders, meshes, textures, passes and compute.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { FORMAT_IN_WEBGPU } from "../src/wasm/generated/c.js";
import { Site } from "../tools/server.js";
import { BLUE, FLAT, GREEN, NONE, RED, SAMPLED, visitApi } from "./api.js";

test("the API draws, computes and reads back", async (t) => {
  const pixels = Buffer.from([255, 0, 0, 255, 0, 255, 0, 128]);
  const png = PNG.sync.write(Object.assign(new PNG({ width: 2, height: 1 }), { data: pixels }));
  const page = await visitApi(t, { files: { "/two.png": png, "/flat.wgsl": FLAT } });

  await t.test("values by name reach a shader, and each draw keeps its own", async () => {
    const got = await page.evaluate(async () => {
      const gpu = await api.createRenderer();
      const flat = await gpu.shader("/flat.wgsl", { color: "red" });
      const target = gpu.target({ width: 4, height: 1 });
      gpu.render({ target, clear: [0, 0, 1] }, (pass) => {
        pass.setScissor([0, 0, 1, 1]).draw(flat);
        pass.setScissor([1, 0, 1, 1]).draw(flat.set("color", new Float32Array([0, 1, 0, 1])));
        const add = { source: "one", target: "one" } as const;
        pass
          .setScissor({ x: 2, y: 0, width: 1, height: 1 })
          .draw(flat, { blend: { color: add, alpha: add } });
      });
      const at = await pixelsOf(target);

      const sum = await gpu.shader(`struct Light { power: f32, place: vec2i }
        struct U { lights: array<Light, 2>, turn: mat2x2f, tint: vec3f }
        override scale = 1.0;
        @group(0) @binding(0) var<storage> u: U;
        @group(0) @binding(1) var<storage, read_write> out: array<f32>;
        @compute @workgroup_size(1) fn add() {
          out[0] = scale * u.lights[1].power + f32(u.lights[1].place.y);
          out[1] = u.turn[1].x + u.tint.b;
        }`);
      const lights = [{ power: 1 }, { power: 2.5, place: [3, -4] }];
      sum
        .set({
          u: {
            lights,
            turn: [
              [1, 2],
              [3, 4],
            ],
            tint: "blue",
          },
          scale: 10,
        })
        .setLength("out", 2);
      await sum.compile();
      sum.compute({ items: 1 });
      const out = [...new Float32Array(await sum.buffer("out").read())];

      await flat.reload(
        "@group(0) @binding(0) var<uniform> color: vec4f; @fragment fn f() -> @location(0) vec4f { return color.grba; }",
      );
      const reloaded = (await pixelsOf(flat.render(target) && target))(0, 0);
      gpu.dispose();
      return { row: [0, 1, 2, 3].map((x) => at(x, 0)), out, reloaded };
    });
    assert.deepEqual(got, {
      row: [RED, GREEN, [0, 255, 255, 255], BLUE],
      out: [21, 4],
      reloaded: RED,
    });
  });

  await t.test("meshes have vertices, instances, indices and depth", async () => {
    const got = await page.evaluate(async () => {
      const gpu = await api.createRenderer();
      const shader = await gpu.shader(`
        struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }
        @vertex fn corner(@location(0) position: vec2f, @location(1) place: vec2f, @location(2) color: vec3f) -> Corner {
          return Corner(vec4f(position.x + place.x, position.y, place.y, 1), color);
        }
        @fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }`);
      const mesh = gpu.mesh({
        vertices: { position: { size: 2, data: new Float32Array([0, -1, 1, -1, 1, 1, 0, 1]) } },
        instances: {
          place: [
            [-1, 0.2],
            [-0.5, 0.5],
          ],
        },
        indices: [0, 1, 2, 0, 2, 3],
      });
      const colors = gpu.buffer({ data: new Uint8Array([255, 0, 0, 0, 0, 255, 0, 0]) });
      const attributes = [{ name: "color", type: "unorm8" as const, components: 4 }];
      mesh.setBuffer(0, colors, { stride: 4, perInstance: true, attributes });
      const target = gpu.target({ width: 4, height: 1, depth: true, samples: 4 });
      const row = async () => {
        const at = await pixelsOf(shader.render(target, { mesh }) && target);
        return [0, 1, 2, 3].map((x) => at(x, 0));
      };
      const rows = [await row(), (mesh.update("place", 1, [-0.5, 0.1]), await row())];
      gpu.dispose();
      return rows;
    });
    assert.deepEqual(got, [
      [RED, RED, GREEN, NONE],
      [RED, GREEN, GREEN, NONE],
    ]);
  });

  await t.test("textures come from bytes, URLs, canvases, bitmaps and videos", async () => {
    const formats = FORMAT_IN_WEBGPU.filter(
      (format) => format && format !== "depth32float-stencil8",
    );
    const got = await page.evaluate(
      async ([wgsl, formats]) => {
        const gpu = await api.createRenderer();
        const shader = await gpu.shader(wgsl);
        const target = gpu.target({ width: 2, height: 1 });
        const shown = async (image: Awaited<ReturnType<typeof gpu.loadTexture>>) => {
          const at = await pixelsOf(shader.set({ image }).render(target) && target);
          return [at(0, 0), at(1, 0)];
        };
        const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
        const context = canvas.getContext("2d")!;
        const fill = (fillStyle: string) =>
          Object.assign(context, { fillStyle }).fillRect(0, 0, 16, 16);
        fill("blue");
        const live = await gpu.loadTexture(canvas, { levels: "all" });
        const before = await shown(live);
        fill("lime");
        const after = await shown(live.copyImage(await createImageBitmap(canvas)));

        const video = Object.assign(document.createElement("video"), {
          muted: true,
          srcObject: canvas.captureStream(),
        });
        const painting = setInterval(() => fill("red"), 20);
        fill("red");
        void video.play();
        const filmed = await shown(await gpu.loadTexture(video));
        clearInterval(painting);

        const written = gpu.texture({ width: 2, height: 1, pixels: new Uint8Array(8).fill(255) });
        written.write(new Uint8Array([0, 0, 255, 255]), { x: 1, width: 1, height: 1 });
        const copy = gpu
          .texture({ width: 2, height: 1 })
          .copyFrom(written, { x: 1, width: 1, height: 1 }, { x: 0 });
        const result = {
          url: await shown(await gpu.loadTexture("/two.png")),
          before,
          after,
          smallest: [...new Uint8Array(await live.read({ width: 1, height: 1, level: 4 }))],
          copy: await shown(copy),
          isFilmRed: filmed.every(([red, green]) => red! > 230 && green! < 30),
          formats: formats.map(
            (format) => gpu.texture({ width: 1, height: 1, format }).gpuTexture.format,
          ),
        };
        await gpu.finish();
        gpu.dispose();
        return result;
      },
      [SAMPLED, formats] as const,
    );
    assert.deepEqual(got, {
      url: [RED, [0, 128, 0, 128]],
      before: [BLUE, BLUE],
      after: [GREEN, GREEN],
      smallest: GREEN,
      copy: [BLUE, NONE],
      isFilmRed: true,
      formats,
    });
  });

  await t.test("a shader takes a sampler, one mip level, and a span of a buffer", async () => {
    const got = await page.evaluate(async () => {
      const gpu = await api.createRenderer();
      const shader = await gpu.shader(`@group(0) @binding(0) var image: texture_2d<f32>;
        @group(0) @binding(1) var picker: sampler;
        @group(0) @binding(2) var<uniform> uv: vec2f;
        @fragment fn paint() -> @location(0) vec4f { return textureSample(image, picker, uv); }`);
      const image = gpu.texture({ width: 4, height: 2, levels: 2 });
      image.write(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 255]), {
        width: 2,
        height: 1,
        level: 1,
      });
      const places = gpu.buffer({ size: 512 }).write(new Float32Array([1.4, 0.5]), 256);
      shader
        .setTextureLevel("image", image, 1)
        .setBufferSpan("uv", places, { offset: 256, size: 16 });
      const target = gpu.target({ width: 1, height: 1 });
      const pixels = [];
      for (const wrapX of ["clamp", "repeat"] as const) {
        await shader.setSampler("picker", { filter: "nearest", wrapX }).compile(target);
        pixels.push((await pixelsOf(shader.render(target) && target))(0, 0));
      }
      gpu.dispose();
      return pixels;
    });
    assert.deepEqual(got, [GREEN, RED]);
  });

  await t.test("a tainted picture is refused, and the texture stays as it was", async (t) => {
    const elsewhere = await Site.open({ files: { "/two.png": png } });
    t.after(() => elsewhere.close());
    const got = await page.evaluate(async (src) => {
      const gpu = await api.createRenderer();
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const texture = await gpu.loadTexture("/two.png");
      const messages = [
        await failure(() => texture.copyImage(image)),
        await failure(() => gpu.atlas({ pageSize: 16 }).add({ image })),
      ];
      const pixel = (await pixelsOf(texture))(0, 0);
      await gpu.finish();
      gpu.dispose();
      return { messages, pixel };
    }, `${elsewhere.url}/two.png`);
    assert.match(
      got.messages.join("\n"),
      /^io: 'source' is from another origin.*\nio: 'images.image' is from/,
    );
    assert.deepEqual(got.pixel, RED);
  });

  await t.test("buffers sort, scan and compact, and a read sees what came before it", async () => {
    const keys = Array.from({ length: 500 }, (_, index) => (index * 7919) % 101);
    const got = await page.evaluate(async (given) => {
      const gpu = await api.createRenderer();
      const count = given.length;
      const [keys, flags] = [0, 1].map(() => gpu.buffer({ data: new Uint32Array(given) }));
      const values = gpu.buffer({ data: new Uint32Array(given.keys()) });
      const [sums, kept, total] = [count + 1, count, 1].map((words) =>
        gpu.buffer({ size: 4 * words }),
      );
      const early = gpu.frame(() => {
        const reading = keys!.read({ offset: 4, size: 4 });
        gpu.compute((pass) => {
          pass.scan({ from: keys!, to: sums!, count });
          pass.compact({ flags: flags!, to: kept!, count, countBuffer: total! });
          pass.sort({ keys: keys!, values, count, keyBits: 8 });
        });
        return [reading];
      });
      const edited = gpu
        .buffer({ size: 12 })
        .write(new Uint32Array([1, 2, 3]))
        .clear({ offset: 8 });
      edited.copyFrom(total!, {}, 4);
      const all = await Promise.all([
        ...early,
        ...[values, sums!, kept!, edited].map((each) => each.read()),
      ]);
      gpu.dispose();
      return all.map((bytes) => [...new Uint32Array(bytes)]);
    }, keys);
    const kept = [...keys.keys()].filter((index) => keys[index]);
    let sum = 0;
    assert.deepEqual(got[0], [keys[1]]);
    assert.deepEqual(
      got[1],
      [...keys.keys()].sort((a, b) => keys[a]! - keys[b]!),
    );
    assert.deepEqual(got[2], [0, ...keys.map((key) => (sum += key))]);
    assert.deepEqual(got[3]!.slice(0, kept.length), kept);
    assert.deepEqual(got[4], [1, kept.length, 0]);
  });

  await t.test(
    "on the page's device, it uses the page's objects and leaves them alive",
    async () => {
      const got = await page.evaluate(async (wgsl) => {
        const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
        const gpu = await api.createRenderer({ device });
        const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
        const texture = device.createTexture({ size: [2, 1], format: "rgba8unorm", usage });
        const uniform = device.createBuffer({
          size: 16,
          usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
        });
        device.queue.writeBuffer(uniform, 0, new Float32Array([0, 1, 0, 1]));
        const shader = await gpu.shader(wgsl, { color: gpu.borrow(uniform) });
        const view = gpu.borrow({
          view: texture.createView(),
          width: 2,
          height: 1,
          format: "rgba8unorm",
        });
        shader.render({
          target: gpu.target({ texture: view }),
          clear: "red",
          scissor: [1, 0, 1, 1],
        });
        const refused = await failure(() => gpu.borrow(texture).write(new Uint8Array(8)));
        await gpu.finish();
        gpu.dispose();
        const next = await api.createRenderer({ device });
        const at = await pixelsOf(next.borrow(texture));
        next.dispose();
        return [at(0, 0), at(1, 0), refused];
      }, FLAT);
      assert.deepEqual(got.slice(0, 2), [RED, GREEN]);
      assert.match(String(got[2]), /^TypeError: .*was not made to/);
    },
  );
});
