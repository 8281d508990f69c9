// Runs in each page before its own scripts, and counts what the page holds and does.
import type * as Mote from "mote-scene";

export interface Probe {
  submits: number;
  animationFrames: number;
  timers: number;
  /** WebGL's. */
  draws: number;
  /** The pipelines that were not compiled ahead. */
  syncPipelines: string[];
  compiling: number;
  devices: GPUDevice[];
  /** Buffers, textures, query sets, devices, workers and observers that are in use. */
  held: Set<object>;
  /** On the window, the document and media queries. */
  listeners: number;
  memories: WeakRef<object>[];
  /** What each message to a worker carried. */
  posts: { kind: string; bytes: number; transferred: number }[];
  replies: number;
  errors: string[];
  frames(count: number): Promise<void>;
  until(condition: () => unknown): Promise<void>;
  element(): Mote.MoteSceneElement;
  canvas(): HTMLCanvasElement;
  loseDevice(): Promise<void>;
}

declare global {
  const probe: Probe;
  const mote: typeof Mote;
}

type Method = (this: object, ...rest: unknown[]) => unknown;
type Hook = (self: object, given: unknown[], result: object) => void;

/** Playwright sends this function's text, so it uses nothing from outside. */
export function installProbe(): void {
  const request = requestAnimationFrame.bind(window);
  const later = setTimeout.bind(window);
  const probe: Probe = {
    submits: 0,
    animationFrames: 0,
    timers: 0,
    draws: 0,
    syncPipelines: [],
    compiling: 0,
    devices: [],
    held: new Set(),
    listeners: 0,
    memories: [],
    posts: [],
    replies: 0,
    errors: [],
    async frames(count) {
      while (count-- > 0) {
        await new Promise(request);
      }
    },
    async until(condition) {
      const end = performance.now() + 40_000;
      while (!condition()) {
        if (performance.now() > end) {
          throw new Error(`Gave up waiting for ${String(condition)}. ${probe.errors.join(" ")}`);
        }
        await new Promise((resolve) => later(resolve, 5));
      }
    },
    element: () => document.querySelector("mote-scene")!,
    canvas: () => probe.element().shadowRoot!.querySelector("canvas")!,
    // Only once it is idle, or Firefox stops the page's frames.
    async loseDevice() {
      const device = probe.devices.at(-1)!;
      for (let submits = -1; submits !== probe.submits;) {
        submits = probe.submits;
        await device.queue.onSubmittedWorkDone().catch(() => {});
        await probe.frames(3);
      }
      device.destroy();
    },
  };
  Object.assign(window, { probe });

  function after(owner: object | undefined, names: string, hook: Hook): void {
    const methods = owner as Record<string, Method> | undefined;
    for (const name of methods ? names.split(" ") : []) {
      const original = methods![name]!;
      methods![name] = function (...given) {
        const result = original.apply(this, given);
        hook(this, given, result as object);
        return result;
      };
    }
  }
  const prototypeOf = (name: string) =>
    (Reflect.get(window, name) as { prototype: object } | undefined)?.prototype;
  const settled = <Value>(promise: object, use: (value: Value) => void) =>
    void (promise as Promise<Value>).then(use, () => {});

  after(window, "requestAnimationFrame", () => probe.animationFrames++);
  after(window, "setTimeout setInterval", () => probe.timers++);
  after(
    prototypeOf("WebGL2RenderingContext"),
    "drawElements drawArraysInstanced",
    () => probe.draws++,
  );
  after(prototypeOf("GPUQueue"), "submit", () => probe.submits++);
  after(prototypeOf("GPUDevice"), "createRenderPipeline createComputePipeline", (_, __, made) => {
    probe.syncPipelines.push(`The ${(made as GPUObjectBase).label} was not compiled ahead.`);
  });
  const compiles: Hook = (_, __, promise) => {
    const finish = () => probe.compiling--;
    probe.compiling++;
    (promise as Promise<unknown>).then(finish, finish);
  };
  after(prototypeOf("GPUDevice"), "createRenderPipelineAsync createComputePipelineAsync", compiles);
  after(prototypeOf("GPUShaderModule"), "getCompilationInfo", compiles);
  after(prototypeOf("GPUDevice"), "createBuffer createTexture createQuerySet", (_, __, made) =>
    probe.held.add(made),
  );
  for (const name of ["GPUBuffer", "GPUTexture", "GPUQuerySet", "GPUDevice"]) {
    after(prototypeOf(name), "destroy", (self) => probe.held.delete(self));
  }
  after(prototypeOf("GPUAdapter"), "requestDevice", (_, __, promise) =>
    settled(promise, (device: GPUDevice) => {
      probe.devices.push(device);
      probe.held.add(device);
      device.onuncapturederror = ({ error }) => probe.errors.push(error.message);
    }),
  );
  after(WebAssembly, "instantiate", (_, __, promise) =>
    settled(promise, ({ exports }: WebAssembly.Instance) => {
      if (exports.memory) {
        probe.memories.push(new WeakRef(exports.memory));
      }
    }),
  );
  for (const name of ["ResizeObserver", "IntersectionObserver", "MutationObserver"]) {
    after(prototypeOf(name), "observe", (self, [, options]) => {
      // In Firefox, Playwright keeps one of its own, which watches no attributes.
      if ((options as MutationObserverInit | undefined)?.attributes ?? !options) {
        probe.held.add(self);
      }
    });
    after(prototypeOf(name), "disconnect", (self) => probe.held.delete(self));
  }

  after(Worker.prototype, "terminate", (self) => probe.held.delete(self));
  after(Worker.prototype, "postMessage", (self, [message, transfer]) => {
    if (!probe.held.has(self)) {
      probe.held.add(self);
      (self as Worker).addEventListener("message", () => probe.replies++);
    }
    const { buffer } = message as { buffer?: ArrayBufferLike };
    probe.posts.push({
      kind: buffer?.constructor.name ?? "none",
      bytes: buffer?.byteLength ?? 0,
      transferred: (transfer as unknown[] | undefined)?.length ?? 0,
    });
  });

  after(EventTarget.prototype, "addEventListener", (self = window, [type, , options]) => {
    if (self === window || self === document || self instanceof MediaQueryList) {
      const { signal, passive } = (options ?? {}) as AddEventListenerOptions;
      probe.listeners++;
      signal?.addEventListener("abort", () => probe.listeners--);
      if (signal && String(type).startsWith("pointer") && !passive) {
        probe.errors.push(`The ${String(type)} listener is not passive.`);
      }
    }
  });

  // These do not bubble, but a capturing listener sees them.
  addEventListener("error", ({ message }) => message && probe.errors.push(message), true);
  addEventListener("unhandledrejection", ({ reason }) => probe.errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) =>
    probe.errors.push(event.violatedDirective),
  );
}
