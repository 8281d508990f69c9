// Makes pipelines from an mt_pipeline_desc.
import type { Fields } from "../wasm/heap.js";
import { COMPARISONS, type Entry, messageOf, type Table } from "./table.js";

// Each list is in the order of its enum in mote/gpu.h.
const TOPOLOGIES = [
  "triangle-list",
  "triangle-strip",
  "line-list",
  "line-strip",
  "point-list",
] as const;
const CULLS = ["none", "front", "back"] as const;
const OPERATIONS = ["add", "subtract", "reverse-subtract", "min", "max"] as const;
const FACTORS = [
  "zero",
  "one",
  "src",
  "one-minus-src",
  "src-alpha",
  "one-minus-src-alpha",
  "dst",
  "one-minus-dst",
  "dst-alpha",
  "one-minus-dst-alpha",
  "src-alpha-saturated",
] as const;
const VERTEX_TYPES = [
  "float32",
  "uint32",
  "sint32",
  "float16",
  "unorm16",
  "snorm16",
  "uint16",
  "sint16",
  "unorm8",
  "snorm8",
  "uint8",
  "sint8",
];

const DESC_SIZE = 296;
const MAX_GROUPS = 4;
const MAX_COLORS = 8;
const MAX_STREAMS = 8;

function readBlend(desc: Fields): GPUBlendComponent {
  return {
    srcFactor: desc.choice(FACTORS),
    dstFactor: desc.choice(FACTORS),
    operation: desc.choice(OPERATIONS),
  };
}

function readStreams(desc: Fields, streamCount: number, inputCount: number) {
  const readStream = () => ({
    arrayStride: desc.u16(),
    stepMode: desc.u16() ? ("instance" as const) : ("vertex" as const),
    attributes: [] as GPUVertexAttribute[],
  });
  const streams = desc.array(streamCount, 4, readStream, MAX_STREAMS);
  for (let input = 0; input < inputCount; input++) {
    const stream = streams[desc.u8()]!;
    const shaderLocation = desc.u8();
    const type = VERTEX_TYPES[desc.u8()]!;
    const components = desc.u8();
    const format = (components > 1 ? `${type}x${components}` : type) as GPUVertexFormat;
    stream.attributes.push({ shaderLocation, format, offset: desc.u32() });
  }
  return streams;
}

// From `stream_count` on.
function readRenderState(table: Table, desc: Fields) {
  const streamCount = desc.u32();
  const inputCount = desc.u32();
  const colorCount = desc.u32();
  const topology = desc.choice(TOPOLOGIES);
  const primitive: GPUPrimitiveState = {
    topology,
    stripIndexFormat: topology.endsWith("strip") ? "uint32" : undefined,
    cullMode: desc.choice(CULLS),
  };
  const multisample = { count: desc.u32() };
  const depth = {
    format: desc.choice(table.formats),
    depthCompare: desc.choice(COMPARISONS),
    depthWriteEnabled: desc.u32() > 0,
  };
  const blend = { color: readBlend(desc), alpha: readBlend(desc) };
  const readTarget = () => ({
    format: table.formats[desc.u8()]!,
    blend: desc.u8() ? blend : undefined,
    writeMask: desc.u8() ? GPUColorWrite.ALL : 0,
  });
  return {
    primitive,
    multisample,
    depthStencil: depth.format && depth,
    targets: desc.array(colorCount, 4, readTarget, MAX_COLORS),
    buffers: readStreams(desc, streamCount, inputCount),
  };
}

type Makers = [now: () => unknown, later: () => Promise<unknown>];

function readPipeline(table: Table, desc: Fields, label: string): Makers {
  const { device } = table;
  const start = desc.at;
  const entryPoint = desc.text();
  const vertexEntry = desc.text();
  const module = table.get<GPUShaderModule>(desc.u32());
  const vertexModule = table.get<GPUShaderModule | undefined>(desc.u32());
  const groups = desc.array(MAX_GROUPS, 4, () => desc.u32());
  const layout = device.createPipelineLayout({
    bindGroupLayouts: groups
      .slice(0, desc.u32())
      .map((group) => table.get<GPUBindGroupLayout>(group)),
  });
  const constantCount = desc.u32();
  const { targets, buffers, ...state } = readRenderState(table, desc);
  desc.at = start + DESC_SIZE;
  const constants = Object.fromEntries(
    desc.array(constantCount, 16, () => {
      const value = desc.f64();
      return [desc.text(), value];
    }),
  );

  if (!vertexModule) {
    const compute = { label, layout, compute: { module, entryPoint, constants } };
    return [
      () => device.createComputePipeline(compute),
      () => device.createComputePipelineAsync(compute),
    ];
  }
  const render: GPURenderPipelineDescriptor = {
    ...state,
    label,
    layout,
    vertex: {
      module: vertexModule,
      entryPoint: vertexEntry,
      constants: vertexModule === module ? constants : {},
      buffers,
    },
    fragment: entryPoint ? { module, entryPoint, constants, targets } : undefined,
  };
  return [
    () => device.createRenderPipeline(render),
    () => device.createRenderPipelineAsync(render),
  ];
}

export function makePipeline(table: Table, desc: Fields, label: string, ahead: boolean): Entry {
  const [makeNow, makeLater] = readPipeline(table, desc, label);
  if (!ahead) {
    return { handle: makeNow() };
  }
  const entry: Entry = { makeNow };
  const compiled = makeLater().then(
    (pipeline) => {
      entry.handle ??= pipeline;
    },
    (error) => {
      throw new Error(`The GPU refused the ${label}: ${messageOf(error)}`);
    },
  );
  table.compiling.add(table.follow(entry, compiled));
  return entry;
}
