import { mount } from "mote-scene";

const wgsl = `
  @group(0) @binding(0) var<uniform> time: f32;
  @group(0) @binding(1) var picture: texture_2d<f32>;
  @group(0) @binding(2) var picture_sampler: sampler;
  @fragment fn ripple(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, uv + 0.02 * sin(20 * uv.yx + time));
  }`;
const drawing = document.createElement("canvas"); // or a <video>, an <img> or an ImageBitmap
const settings = { picture: drawing };
const player = mount(document.querySelector("canvas")!, { wgsl }, { settings });

const pen = drawing.getContext("2d")!;
pen.font = "80px sans-serif";
pen.fillText("Hello", 50, 100);

player.pause();
addEventListener("scroll", () => (player.time = scrollY / 100));
player.addEventListener("frame", () => (document.title = `${player.time.toFixed(1)} s`));
