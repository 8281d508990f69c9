import type { CheckedOptions } from "../checked.js";
import { borrowDevice } from "../gpu/device.js";
import { callable, record, refuse } from "../wasm/arguments.js";
import * as S from "../wasm/generated/structs.js";
import { type Atlas, type AtlasOptions, makeAtlas } from "./atlas.js";
import { Buffer, type BufferOptions, makeBuffer } from "./buffer.js";
import { callNow, Device } from "./device.js";
import type { Checked, EffectSource } from "./effect.js";
import { MoteError } from "./errors.js";
import type { ImageSource } from "./images.js";
import type { ParamValue } from "./instance.js";
import { type Frame, Loop, type LoopOptions } from "./loop.js";
import { makeMesh, type Mesh, type MeshOptions } from "./mesh.js";
import type { Code } from "./parts.js";
import {
  type ComputePass,
  type Destination,
  inComputePass,
  inRenderPass,
  type RenderPass,
} from "./pass.js";
import { makePost, type Post, type PostSettings } from "./post.js";
import { makeScene, type Scene, type SceneOf, type SceneOptions } from "./scene.js";
import {
  makeQuadShader,
  makeShader,
  type QuadShader,
  type Shader,
  type ShaderValues,
} from "./shader.js";
import { Splatter } from "./splatter.js";
import {
  type CanvasOptions,
  makeCanvas,
  makeTarget,
  type Target,
  type TargetOptions,
} from "./target.js";
import {
  borrowTexture,
  type ImageOptions,
  loadTexture,
  makeTexture,
  type Texture,
  type TextureOptions,
  type ViewToBorrow,
} from "./texture.js";
import { makeWorld, type World, type WorldOptions } from "./world.js";

export interface RendererOptions {
  /** The page's own, which Mote submits to and never destroys. */
  device?: GPUDevice;
  /** Told of a loop's frame that fails, and of a lost device. Default `console.error`. */
  onError?: (error: Error) => void;
}

/** A GPU device, and all that is made on it. */
export class Renderer {
  readonly #core: Device;
  readonly #report: (error: unknown) => void;

  /** @internal */
  constructor(core: Device, report: (error: unknown) => void) {
    this.#core = core;
    this.#report = report;
  }

  get device(): GPUDevice {
    return this.#core.table.device;
  }

  /** Also true once its device is lost. Make another renderer then. */
  get disposed(): boolean {
    return this.#core.life.signal.aborted;
  }

  /** A target that shows in a canvas. There may be any number. */
  canvas(canvas: HTMLCanvasElement | OffscreenCanvas, options: CanvasOptions = {}): Target {
    return makeCanvas(this.#core, canvas, options);
  }

  target(options: TargetOptions = {}): Target {
    return makeTarget(this.#core, options);
  }

  /** It rejects with the part, line and column of a mistake in the WGSL. */
  shader(code: Code, values: ShaderValues = {}): Promise<Shader> {
    return makeShader(this.#core, code, values);
  }

  quadShader(code: Code, values: ShaderValues = {}): Promise<QuadShader> {
    return makeQuadShader(this.#core, code, values);
  }

  mesh(options: MeshOptions = {}): Mesh {
    return makeMesh(this.#core, options);
  }

  buffer(options: BufferOptions): Buffer {
    return makeBuffer(this.#core, options);
  }

  texture(options: TextureOptions): Texture {
    return makeTexture(this.#core, options);
  }

  /** From a URL, an image, a canvas or a video, with its alpha premultiplied. */
  loadTexture(source: string | URL | ImageSource, options: ImageOptions = {}): Promise<Texture> {
    return loadTexture(this.#core, source, options);
  }

  /** Uses an object of the same device, as its usage allows. Disposing leaves it to the page. */
  borrow<Lent extends GPUBuffer | GPUTexture | ViewToBorrow>(
    source: Lent,
  ): Lent extends { size: number } ? Buffer : Texture;
  borrow(source: GPUBuffer | GPUTexture | ViewToBorrow): Buffer | Texture {
    const core = this.#core;
    return source instanceof GPUBuffer
      ? core.run(
          (c) =>
            new Buffer(
              core,
              core.lend(source, () =>
                c.borrowBuffer(
                  core.gpu,
                  core.text(source.label || "borrowed", ""),
                  source.size,
                  source.usage,
                ),
              ),
            ),
        )
      : borrowTexture(core, source);
  }

  atlas(options: AtlasOptions = {}): Atlas {
    return makeAtlas(this.#core, options);
  }

  world(options: WorldOptions = {}): World {
    return makeWorld(this.#core, this.#core.gpu, options);
  }

  /** A ready scene by its name, or an effect. */
  scene<
    const Source extends EffectSource,
    const Given extends Record<string, ParamValue> = Record<never, never>,
  >(
    source: Checked<Source>,
    options?: Pick<CheckedOptions<Source, Given>, "settings" | "seed">,
  ): Promise<SceneOf<Source>>;
  scene(source: EffectSource, options: SceneOptions = {}): Promise<Scene> {
    return makeScene(this.#core, source, options);
  }

  post(settings: PostSettings = {}): Post {
    return makePost(this.#core, settings);
  }

  /** With `rollOff`, dots approach white softly. Otherwise they add. */
  splatter(options: { rollOff?: boolean } = {}): Splatter {
    const core = this.#core;
    return core.run(
      (c) =>
        new Splatter(
          core,
          c.mote_splatter_create(core.gpu, core.pack(S.mote_splatter_desc, options)),
        ),
    );
  }

  /** Submits all that `record` records in one go. Any call outside a frame gets one of its own. */
  frame<Result>(record: () => Result): Result {
    return this.#core.frame(() => callNow(record, undefined));
  }

  /** Opens a render pass for `record`. */
  render(target: Destination, record: (pass: RenderPass) => void = () => {}): void {
    inRenderPass(this.#core, target, record);
  }

  /** Opens a compute pass for `record`. */
  compute(record: (pass: ComputePass) => void): void {
    inComputePass(this.#core, record);
  }

  /** Calls `draw` inside a frame, each time that the display is ready for one. */
  loop(draw: (frame: Frame) => void, options: LoopOptions = {}): Loop {
    return new Loop(this.#core, draw, options, this.#report);
  }

  /** Waits for the GPU to run all that was recorded. It rejects with what the browser refused. */
  async finish(): Promise<void> {
    await this.#core.compiled();
    await this.device.queue.onSubmittedWorkDone();
    this.#core.poll();
  }

  /** Frees all that was made on it, and stops its loops. */
  dispose(): void {
    this.#core.life.abort(new MoteError("handle", "The Renderer was disposed."));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** It rejects with the code "unsupported" where there is no WebGPU. */
export async function createRenderer(options: RendererOptions = {}): Promise<Renderer> {
  const { device, onError = console.error } = record(options);
  if (device !== undefined && !(globalThis.GPUDevice && device instanceof GPUDevice)) {
    refuse("options.device", device, "a GPUDevice");
  }
  const report = callable(onError, "options.onError") as (error: unknown) => void;
  const core = new Device();
  const { life } = core;
  let lost: ((reason: string) => void) | undefined = (reason) => {
    life.abort(new MoteError("lost", `The GPU device was lost: ${reason}`));
    report(life.signal.reason);
  };
  life.signal.addEventListener("abort", () => (lost = undefined)); // the device may outlive all this
  try {
    void device?.lost.then(({ message }) => lost?.(message));
    await core.open(device ?? (await borrowDevice(life.signal, lost)));
  } catch (error) {
    life.abort(error);
    const { name, message } = error as Error;
    throw name === "NotSupportedError" ? new MoteError("unsupported", message) : error;
  }
  return new Renderer(core, report);
}
