// Makes objects from the descriptors in src/gpu/objects.h.
import * as C from "../wasm/generated/c.js";
import { type Fields, Status } from "../wasm/heap.js";
import { makePipeline } from "./pipelines.js";
import { type Entry, ignore, type Table } from "./table.js";

type Maker = (table: Table, desc: Fields, label: string, ahead: boolean) => Entry;

/** For objects that hold memory, which destroying gives back without waiting for the collector. */
function allocate(table: Table, label: string, make: () => { destroy(): void }): Entry {
  const handle = table.watch(label, "out-of-memory", make);
  return { handle, release: () => handle.destroy() };
}

const makeBuffer: Maker = (table, desc, label) =>
  allocate(table, label, () =>
    table.device.createBuffer({
      label,
      size: desc.u64(C.mt_buffer_desc.size),
      usage: desc.u32(C.mt_buffer_desc.usage),
    }),
  );

const makeTexture: Maker = (table, desc, label) => {
  const shape = C.MT_SHAPE_WORDS[desc.u32(C.mt_texture_desc.shape)];
  return allocate(table, label, () =>
    table.device.createTexture({
      label,
      size: [
        desc.u32(C.mt_texture_desc.width),
        desc.u32(C.mt_texture_desc.height),
        desc.u32(C.mt_texture_desc.layers),
      ],
      mipLevelCount: desc.u32(C.mt_texture_desc.levels),
      sampleCount: desc.u32(C.mt_texture_desc.samples),
      dimension: shape === "3d" || shape === "1d" ? shape : "2d",
      format: table.formats[desc.u32(C.mt_texture_desc.format)]!,
      usage: desc.u32(C.mt_texture_desc.usage),
    }),
  );
};

const makeView: Maker = (table, desc, label) => ({
  handle: table.at<GPUTexture>(desc, C.mt_view_desc.texture).createView({
    label,
    dimension: C.MT_SHAPE_WORDS[desc.u32(C.mt_view_desc.shape)],
    baseMipLevel: desc.u32(C.mt_view_desc.level),
    mipLevelCount: desc.u32(C.mt_view_desc.levels),
    baseArrayLayer: desc.u32(C.mt_view_desc.layer),
    arrayLayerCount: desc.u32(C.mt_view_desc.layers),
    aspect: desc.u32(C.mt_view_desc.depth_only) ? "depth-only" : "all",
  }),
});

const makeSampler: Maker = (table, desc) => {
  const filter = C.FILTER_WORDS[desc.u32(C.mt_sampler_desc.filter)];
  const wrap = (axis: number) => C.WRAP_IN_WEBGPU[desc.u32(C.mt_sampler_desc.wrap + 4 * axis)];
  return {
    handle: table.device.createSampler({
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      addressModeU: wrap(0),
      addressModeV: wrap(1),
      addressModeW: wrap(2),
      maxAnisotropy: desc.u32(C.mt_sampler_desc.anisotropy),
      compare: C.COMPARE_IN_WEBGPU[desc.u32(C.mt_sampler_desc.compare)],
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
        status: Status.ErrorShader,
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
  const entry: GPUBindGroupLayoutEntry = {
    binding: desc.u32(C.mt_layout_entry.binding),
    visibility: desc.u32(C.mt_layout_entry.stages),
  };
  const slot: C.MtSlotType = desc.u32(C.mt_layout_entry.type);
  const type = C.MT_SLOT_TYPE_IN_WEBGPU[slot] as never; // of whichever kind it is
  const viewDimension = C.MT_SHAPE_WORDS[desc.u32(C.mt_layout_entry.shape)];
  if (slot < C.MtSlotType.Sampler) {
    const hasDynamicOffset = slot === C.MtSlotType.DynamicUniform;
    entry.buffer = { type, hasDynamicOffset, minBindingSize: desc.u32(C.mt_layout_entry.min_size) };
  } else if (slot < C.MtSlotType.FloatTexture) {
    entry.sampler = { type };
  } else if (slot < C.MtSlotType.WriteTexture) {
    const multisampled = desc.u32(C.mt_layout_entry.multisampled) > 0;
    entry.texture = { sampleType: type, viewDimension, multisampled };
  } else {
    const format = table.formats[desc.u32(C.mt_layout_entry.format)]!;
    entry.storageTexture = { access: type, format, viewDimension };
  }
  return entry;
}

const makeLayout: Maker = (table, desc, label) => {
  const count = desc.u32(C.mt_layout_desc.count);
  const entries = desc.array(C.mt_layout_desc.entries, count, C.mt_layout_entry.SIZE, (entry) =>
    readSlot(table, entry),
  );
  return { handle: table.device.createBindGroupLayout({ label, entries }) };
};

const makeGroup: Maker = (table, desc, label) => {
  const layout = table.at<GPUBindGroupLayout>(desc, C.mt_group_desc.layout);
  const count = desc.u32(C.mt_group_desc.count);
  const entries = desc.array(C.mt_group_desc.entries, count, C.mt_group_entry.SIZE, (entry) => {
    const bound = table.at<GPUBuffer | GPUTextureView | GPUSampler>(entry, C.mt_group_entry.object);
    const [offset, size] = [entry.u64(C.mt_group_entry.offset), entry.u64(C.mt_group_entry.size)];
    return {
      binding: entry.u32(C.mt_group_entry.binding),
      resource: bound instanceof GPUBuffer ? { buffer: bound, offset, size } : bound,
    };
  });
  return { handle: table.device.createBindGroup({ label, layout, entries }) };
};

const makeQueries: Maker = (table, desc, label) =>
  allocate(table, label, () =>
    table.device.createQuerySet({ type: "timestamp", count: desc.u32(0) }),
  );

export interface Surface extends Entry {
  canvas: HTMLCanvasElement;
  context: GPUCanvasContext;
}

// Its handle is the view of the image that was last acquired.
const makeSurface: Maker = (table, desc): Surface => {
  const canvas = table.canvas!;
  const platform: C.Platform = desc.u32(C.mt_surface_desc.platform);
  if (platform !== C.Platform.Canvas) {
    throw new Error("In a browser, a surface is the canvas that the scene was mounted on.");
  }
  const context = canvas.getContext("webgpu");
  if (!context) {
    throw new Error("The canvas has another kind of context already; expected a new canvas.");
  }
  context.configure({
    device: table.device,
    format: navigator.gpu.getPreferredCanvasFormat(),
    alphaMode: desc.u32(C.mt_surface_desc.transparent) ? "premultiplied" : "opaque",
  });
  return { canvas, context, release: () => context.unconfigure() };
};

const MAKERS: Record<C.MtObjectKind, Maker> = {
  [C.MtObjectKind.Buffer]: makeBuffer,
  [C.MtObjectKind.Texture]: makeTexture,
  [C.MtObjectKind.View]: makeView,
  [C.MtObjectKind.Sampler]: makeSampler,
  [C.MtObjectKind.Module]: makeModule,
  [C.MtObjectKind.Layout]: makeLayout,
  [C.MtObjectKind.Group]: makeGroup,
  [C.MtObjectKind.Pipeline]: makePipeline,
  [C.MtObjectKind.Queries]: makeQueries,
  [C.MtObjectKind.Surface]: makeSurface,
};

export function makeObject(kind: C.MtObjectKind, ...rest: Parameters<Maker>): Entry {
  return MAKERS[kind](...rest);
}
