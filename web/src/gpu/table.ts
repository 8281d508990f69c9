import { mt_span, mt_texels } from "../wasm/generated/c.js";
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
    /** The one that the next surface shows in. */
    public canvas?: HTMLCanvasElement,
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
              ? {
                  status: Status.ErrorDevice,
                  message: `The GPU refused the ${what}: ${error.message}`,
                }
              : { status: Status.ErrorMemory, message: `The GPU has no memory for the ${what}.` };
        }
      }, ignore);
    }
  }

  /** Leaves an entry pending until its task ends, unless a later task takes its place. */
  follow(entry: Entry, work: Promise<Failure | void>): Promise<void> {
    const task = work
      .catch((error) => ({ status: Status.ErrorDevice, message: messageOf(error) }))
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

  /** The object that a field names, if any. */
  at<Handle>(fields: Fields, offset: number): Handle {
    return this.get(fields.u32(offset));
  }

  texels(box: Fields): [GPUTexelCopyTextureInfo, [number, number, number]] {
    return [
      {
        texture: this.at(box, mt_texels.texture),
        mipLevel: box.u32(mt_texels.level),
        origin: [box.u32(mt_texels.x), box.u32(mt_texels.y), box.u32(mt_texels.layer)],
      },
      [box.u32(mt_texels.width), box.u32(mt_texels.height), box.u32(mt_texels.layers)],
    ];
  }

  span(span: Fields): [buffer: GPUBuffer, offset: number, size: number] {
    return [this.at(span, mt_span.buffer), span.u64(mt_span.offset), span.u64(mt_span.size)];
  }
}

/** For promises that reject only when the device has gone, which is reported by itself. */
export function ignore(): void {}
