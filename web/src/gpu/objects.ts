// Makes objects from the descriptors in src/gpu/objects.h.
import { type Fields, Status } from "../wasm/heap.js";
import { makePipeline } from "./pipelines.js";
import { COMPARISONS, type Entry, ignore, SHAPES, type Table } from "./table.js";

type Maker = (table: Table, desc: Fields, label: string, ahead: boolean) => Entry;

const WRAPS = ["clamp-to-edge", "repeat", "mirror-repeat"] as const;

// By mt_slot_type, one list after another.
const BUFFER_SLOTS = ["uniform", "uniform", "storage", "read-only-storage"] as const;
const SAMPLER_SLOTS = ["filtering", "non-filtering", "comparison"] as const;
const TEXTURE_SLOTS = ["float", "unfilterable-float", "depth", "sint", "uint"] as const;
const STORAGE_SLOTS = ["write-only", "read-only", "read-write"] as const;

const enum Slot {
  DynamicUniform = 1,
  Sampler = 4,
  Texture = 7,
  StorageTexture = 12,
}

const CANVAS_PLATFORM = 5;

/** For objects that hold memory, which destroying gives back without waiting for the collector. */
function allocate(table: Table, label: string, make: () => { destroy(): void }): Entry {
  const handle = table.watch(label, "out-of-memory", make);
  return { handle, release: () => handle.destroy() };
}

const makeBuffer: Maker = (table, desc, label) =>
  allocate(table, label, () =>
    table.device.createBuffer({ label, size: desc.u64(), usage: desc.u32() }),
  );

const makeTexture: Maker = (table, desc, label) => {
  const size = [desc.u32(), desc.u32(), desc.u32()];
  const mipLevelCount = desc.u32();
  const sampleCount = desc.u32();
  const shape = desc.choice(SHAPES);
  return allocate(table, label, () =>
    table.device.createTexture({
      label,
      size,
      mipLevelCount,
      sampleCount,
      dimension: shape === "3d" || shape === "1d" ? shape : "2d",
      format: desc.choice(table.formats),
      usage: desc.u32(),
    }),
  );
};

const makeView: Maker = (table, desc, label) => ({
  handle: table.get<GPUTexture>(desc.u32()).createView({
    label,
    dimension: desc.choice(SHAPES),
    baseMipLevel: desc.u32(),
    mipLevelCount: desc.u32(),
    baseArrayLayer: desc.u32(),
    arrayLayerCount: desc.u32(),
    aspect: desc.u32() ? "depth-only" : "all",
  }),
});

const makeSampler: Maker = (table, desc) => {
  const filter = desc.u32() ? "nearest" : "linear";
  return {
    handle: table.device.createSampler({
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      addressModeU: desc.choice(WRAPS),
      addressModeV: desc.choice(WRAPS),
      addressModeW: desc.choice(WRAPS),
      maxAnisotropy: desc.u32(),
      compare: desc.choice(COMPARISONS),
    }),
  };
};

const makeModule: Maker = (table, desc, label) => {
  // The scope's error says less than the compiler's messages do.
  table.device.pushErrorScope("validation");
  const handle = table.device.createShaderModule({ label, code: desc.heap.text(desc.at) });
  table.device.popErrorScope().catch(ignore);
  const entry = { handle };
  const compiled = handle.getCompilationInfo().then(({ messages }) => {
    const error = messages.find(({ type }) => type === "error");
    return (
      error && {
        status: Status.Shader,
        message: error.message,
        line: error.lineNum,
        column: error.linePos,
      }
    );
  });
  table.compiling.add(table.follow(entry, compiled));
  return entry;
};

function readSlot(table: Table, desc: Fields): GPUBindGroupLayoutEntry {
  const entry: GPUBindGroupLayoutEntry = { binding: desc.u32(), visibility: desc.u32() };
  const slot: Slot = desc.u32();
  const viewDimension = desc.choice(SHAPES);
  const format = desc.choice(table.formats);
  const multisampled = desc.u32() > 0;
  if (slot < Slot.Sampler) {
    const hasDynamicOffset = slot === Slot.DynamicUniform;
    entry.buffer = {
      type: BUFFER_SLOTS[slot as number],
      hasDynamicOffset,
      minBindingSize: desc.u32(),
    };
  } else if (slot < Slot.Texture) {
    entry.sampler = { type: SAMPLER_SLOTS[slot - Slot.Sampler] };
  } else if (slot < Slot.StorageTexture) {
    entry.texture = { sampleType: TEXTURE_SLOTS[slot - Slot.Texture], viewDimension, multisampled };
  } else {
    const access = STORAGE_SLOTS[slot - Slot.StorageTexture];
    entry.storageTexture = { access, format, viewDimension };
  }
  return entry;
}

const makeLayout: Maker = (table, desc, label) => {
  desc.u32(); // the module
  const entries = desc.array(desc.u32(), 28, () => readSlot(table, desc));
  return { handle: table.device.createBindGroupLayout({ label, entries }) };
};

const makeGroup: Maker = (table, desc, label) => {
  const layout = table.get<GPUBindGroupLayout>(desc.u32());
  const entries = desc.array(desc.u32(), 24, () => {
    const binding = desc.u32();
    const bound = table.get<GPUBuffer | GPUTextureView | GPUSampler>(desc.u32());
    const resource =
      bound instanceof GPUBuffer ? { buffer: bound, offset: desc.u64(), size: desc.u64() } : bound;
    return { binding, resource };
  });
  return { handle: table.device.createBindGroup({ label, layout, entries }) };
};

const makeQueries: Maker = (table, desc, label) =>
  allocate(table, label, () =>
    table.device.createQuerySet({ type: "timestamp", count: desc.u32() }),
  );

export interface Surface extends Entry {
  canvas: HTMLCanvasElement;
  context: GPUCanvasContext;
}

// Its handle is the view of the image that was last acquired.
const makeSurface: Maker = (table, desc): Surface => {
  const { canvas } = table;
  desc.at += 16; // the number, the display and the window
  if (desc.u32() !== CANVAS_PLATFORM) {
    throw new Error("In a browser, a surface is the canvas that the scene was mounted on.");
  }
  const context = canvas.getContext("webgpu");
  if (!context) {
    throw new Error("The canvas has another kind of context already; expected a new canvas.");
  }
  desc.u32(); // no_vsync
  context.configure({
    device: table.device,
    format: navigator.gpu.getPreferredCanvasFormat(),
    alphaMode: desc.u32() ? "premultiplied" : "opaque",
  });
  return { canvas, context, release: () => context.unconfigure() };
};

// By mt_object_kind, from 1.
const MAKERS = [
  makeBuffer,
  makeTexture,
  makeView,
  makeSampler,
  makeModule,
  makeLayout,
  makeGroup,
  makePipeline,
  makeQueries,
  makeSurface,
];

export function makeObject(kind: number, ...rest: Parameters<Maker>): Entry {
  return MAKERS[kind - 1]!(...rest);
}
