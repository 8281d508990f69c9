import { type Fields, Status } from "../wasm/heap.js";

export interface Failure {
  status: Status;
  message: string;
  line?: number;
  column?: number;
}

/** What stands behind one `mt_object`. */
export interface Entry {
  handle?: unknown;
  /** Makes the handle, for a pipeline that is needed before it has compiled. */
  makeNow?: () => unknown;
  release?: () => void;
  /** The work that `state` reports on, until it has ended. */
  task?: Promise<unknown>;
  failure?: Failure;
  /** A buffer gives its mapped range only once. */
  mapped?: Uint8Array;
}

// By mt_shape, and by mote_compare.
export const SHAPES = ["2d", "2d-array", "cube", "cube-array", "3d", "1d"] as const;
export const COMPARISONS = [
  undefined,
  "never",
  "less",
  "equal",
  "less-equal",
  "greater",
  "not-equal",
  "greater-equal",
  "always",
] as const;

export function messageOf(error: unknown): string {
  return (error as Partial<Error> | null)?.message ?? String(error);
}

/** One renderer's objects and unfinished work. Other renderers may share its device. */
export class Table {
  readonly entries: (Entry | undefined)[] = [];
  readonly formats: GPUTextureFormat[] = [];
  readonly compiling = new Set<Promise<unknown>>();
  /** The first error that was found after its call had returned. */
  lateFailure?: Failure;

  constructor(
    readonly device: GPUDevice,
    readonly canvas: HTMLCanvasElement,
  ) {}

  /** For when the module is dropped: what it holds in its own memory goes with it. */
  releaseAll(): void {
    this.entries.splice(0).forEach((entry) => entry?.release?.());
  }

  get<Handle>(object: number): Handle {
    const entry = this.entries[object];
    return (entry && (entry.handle ??= entry.makeNow?.())) as Handle;
  }

  /** Runs calls, and keeps the error that the browser later finds in them. */
  watch<Result>(what: string, filter: GPUErrorFilter, calls: () => Result): Result {
    this.device.pushErrorScope(filter);
    try {
      return calls();
    } finally {
      this.device.popErrorScope().then((error) => {
        if (error) {
          this.lateFailure ??=
            filter === "validation"
              ? { status: Status.Device, message: `The GPU refused the ${what}: ${error.message}` }
              : { status: Status.Memory, message: `The GPU has no memory for the ${what}.` };
        }
      }, ignore);
    }
  }

  /** Leaves an entry pending until its task ends, unless a later task takes its place. */
  follow(entry: Entry, work: Promise<Failure | void>): Promise<void> {
    const task = work
      .catch((error) => ({ status: Status.Device, message: messageOf(error) }))
      .then((failure) => {
        this.compiling.delete(task);
        if (entry.task === task) {
          entry.task = undefined;
          entry.failure = failure ?? undefined;
        }
      });
    entry.task = task;
    return task;
  }

  /** An `mt_texels`. */
  texels(fields: Fields): [GPUTexelCopyTextureInfo, [number, number, number]] {
    const texture = this.get<GPUTexture>(fields.u32());
    return [
      { texture, mipLevel: fields.u32(), origin: [fields.u32(), fields.u32(), fields.u32()] },
      [fields.u32(), fields.u32(), fields.u32()],
    ];
  }

  /** An `mt_span`: the buffer, the offset and the size. */
  span(fields: Fields): [GPUBuffer, number, number] {
    const offset = fields.u64();
    const size = fields.u64();
    return [this.get(fields.u32()), offset, size];
  }
}

/** For promises that reject only when the device has gone, which is reported by itself. */
export function ignore(): void {}
