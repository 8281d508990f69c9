// Draws a world's vertices (docs/vertices.md), with WebGPU or else with WebGL 2.
import { borrowDevice } from "../gpu/device.js";
import { mote_vertex } from "../wasm/generated/c.js";
import { checked, fitCanvas, GL, linked, newTexture, openGl } from "../webgl/context.js";

export interface Frame {
  /** Of the window, in CSS pixels; and how many of the canvas's each has. */
  width: number;
  height: number;
  ratio: number;
  vertices: Uint8Array<ArrayBuffer>;
  /** The same in every frame, as far as they go. */
  indices: Uint8Array<ArrayBuffer>;
  draws: { image: unknown; first: number; count: number }[];
}

export interface Painter {
  /** Gives what a draw takes as its image, and a function that frees that. */
  addImage(canvas: OffscreenCanvas): [image: unknown, release: () => void];
  paint(frame: Frame): void;
}

const ATTRIBUTES = [
  [2, mote_vertex.position],
  [2, mote_vertex.uv],
  [4, mote_vertex.color],
] as const;

const WGSL = `@group(0) @binding(0) var<uniform> size: vec2f;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) color: vec4f }
@vertex fn place(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
  return Corner(vec4f(2 * at / size + vec2f(-1, 1), 0, 1), uv, color);
}
@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  return corner.color * textureSample(image, linear, corner.uv);
}`;

const GLSL = [
  `uniform vec2 size; out vec2 uv; out vec4 color;
layout(location = 0) in vec2 at; layout(location = 1) in vec2 own_uv; layout(location = 2) in vec4 own_color;
void main() { gl_Position = vec4(2. * at / size + vec2(-1, 1), 0, 1); uv = own_uv; color = own_color; }`,
  `uniform sampler2D image; in vec2 uv; in vec4 color; out vec4 pixel;
void main() { pixel = color * texture(image, uv); }`,
].map((text) => `#version 300 es\nprecision highp float;${text}`) as [string, string];

function fit(canvas: OffscreenCanvas, { width, height, ratio }: Frame): void {
  fitCanvas(canvas, Math.round(width * ratio) || 1, Math.round(height * ratio) || 1);
}

async function onWebGpu(
  canvas: OffscreenCanvas,
  device: GPUDevice,
  signal: AbortSignal,
): Promise<Painter> {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const module = device.createShaderModule({ code: WGSL });
  const over = { operation: "add", srcFactor: "one", dstFactor: "one-minus-src-alpha" } as const;
  const attributes = ATTRIBUTES.map(([count, offset], shaderLocation) => ({
    format: `float32x${count}` as const,
    offset,
    shaderLocation,
  }));
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module, buffers: [{ arrayStride: mote_vertex.SIZE, attributes }] },
    fragment: { module, targets: [{ format, blend: { color: over, alpha: over } }] },
  });
  signal.throwIfAborted();
  const sampler = device.createSampler({ minFilter: "linear", magFilter: "linear" });
  const context = canvas.getContext("webgpu")!;
  context.configure({ device, format, alphaMode: "premultiplied" });

  const buffers = new Map<number, GPUBuffer>();
  const fill = (usage: number, data: Frame["indices"] | Float32Array<ArrayBuffer>) => {
    if ((buffers.get(usage)?.size ?? 0) < data.byteLength) {
      const size = 2 * data.byteLength;
      buffers.get(usage)?.destroy();
      buffers.set(usage, device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST }));
    }
    device.queue.writeBuffer(buffers.get(usage)!, 0, data);
    return buffers.get(usage)!;
  };
  signal.addEventListener("abort", () => buffers.forEach((buffer) => buffer.destroy()));
  const uniforms = fill(GPUBufferUsage.UNIFORM, new Float32Array(2));
  let [indexSize, shownSize] = [0, ""];

  return {
    addImage(source) {
      const { COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
      const size = [source.width, source.height];
      const usage = COPY_DST | TEXTURE_BINDING | RENDER_ATTACHMENT;
      const texture = device.createTexture({ size, format: "rgba8unorm", usage });
      device.queue.copyExternalImageToTexture(
        { source },
        { texture, premultipliedAlpha: true },
        size,
      );
      const entries = [{ buffer: uniforms }, texture.createView(), sampler].map(
        (resource, binding) => ({ resource, binding }),
      );
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      return [group, () => texture.destroy()];
    },

    paint(frame) {
      const { width, height, vertices, indices, draws } = frame;
      fit(canvas, frame);
      const view = context.getCurrentTexture().createView();
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
      });
      if (shownSize !== (shownSize = `${width} ${height}`)) {
        fill(GPUBufferUsage.UNIFORM, new Float32Array([width, height]));
      }
      if (indices.length > indexSize) {
        indexSize = indices.length;
        fill(GPUBufferUsage.INDEX, indices);
      }
      if (draws.length > 0) {
        pass.setPipeline(pipeline);
        pass.setVertexBuffer(0, fill(GPUBufferUsage.VERTEX, vertices));
        pass.setIndexBuffer(buffers.get(GPUBufferUsage.INDEX)!, "uint32");
      }
      for (const { image, first, count } of draws) {
        pass.setBindGroup(0, image as GPUBindGroup);
        pass.drawIndexed(count, 1, first);
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
    },
  };
}

function onWebGl(canvas: OffscreenCanvas, signal: AbortSignal, onLost: () => void): Painter {
  const gl = openGl(canvas, signal, onLost);
  const program = checked(gl, linked(gl, ...GLSL));
  const size = gl.getUniformLocation(program, "size");
  canvas.addEventListener("webglcontextlost", onLost, { signal });
  signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  gl.useProgram(program);
  gl.enable(GL.BLEND);
  gl.blendFunc(gl.ONE, GL.ONE_MINUS_SRC_ALPHA);
  gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.bindBuffer(GL.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  ATTRIBUTES.forEach(([count, offset], location) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, count, GL.FLOAT, false, mote_vertex.SIZE, offset);
  });
  let indexSize = 0;

  return {
    addImage(source) {
      const texture = newTexture(gl, GL.TEXTURE_2D, GL.LINEAR);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, source);
      return [texture, () => gl.deleteTexture(texture)];
    },

    paint(frame) {
      const { width, height, vertices, indices, draws } = frame;
      fit(canvas, frame);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.clear(GL.COLOR_BUFFER_BIT);
      gl.uniform2f(size, width, height);
      gl.bufferData(GL.ARRAY_BUFFER, vertices, GL.DYNAMIC_DRAW);
      if (indices.length > indexSize) {
        indexSize = indices.length;
        gl.bufferData(GL.ELEMENT_ARRAY_BUFFER, indices, GL.DYNAMIC_DRAW);
      }
      for (const { image, first, count } of draws) {
        gl.bindTexture(GL.TEXTURE_2D, image as WebGLTexture);
        gl.drawElements(GL.TRIANGLES, count, GL.UNSIGNED_INT, 4 * first);
      }
    },
  };
}

/** Aborting the signal frees all that it holds, but for its images. */
export async function openPainter(
  canvas: OffscreenCanvas,
  hasWebGpu: boolean,
  signal: AbortSignal,
  onLost: () => void,
) {
  const device = hasWebGpu && (await borrowDevice(signal, onLost).catch(() => false as const));
  signal.throwIfAborted();
  return device ? onWebGpu(canvas, device, signal) : onWebGl(canvas, signal, onLost);
}
