// Makes pipelines from an mt_pipeline_desc.
import * as C from "../wasm/generated/c.js";
import { mt_pipeline_desc } from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import { type Entry, messageOf, type Table } from "./table.js";

export function readBlend(rule: Fields): GPUBlendComponent {
  return {
    srcFactor: C.BLEND_FACTOR_IN_WEBGPU[rule.u32(C.mote_blend_rule.source)],
    dstFactor: C.BLEND_FACTOR_IN_WEBGPU[rule.u32(C.mote_blend_rule.target)],
    operation: C.BLEND_OPERATION_WORDS[rule.u32(C.mote_blend_rule.operation)],
  };
}

export function readStreams(desc: Fields) {
  const streams = desc.array(
    mt_pipeline_desc.streams,
    desc.u32(mt_pipeline_desc.stream_count),
    C.mt_vertex_stream.SIZE,
    (stream) => ({
      arrayStride: stream.u16(C.mt_vertex_stream.stride),
      stepMode: stream.u16(C.mt_vertex_stream.per_instance) ? ("instance" as const) : undefined,
      attributes: [] as GPUVertexAttribute[],
    }),
  );
  const inputCount = desc.u32(mt_pipeline_desc.input_count);
  desc.array(mt_pipeline_desc.inputs, inputCount, C.mt_vertex_input.SIZE, (input) => {
    const type = C.VERTEX_TYPE_WORDS[input.u8(C.mt_vertex_input.type)]!;
    const components = input.u8(C.mt_vertex_input.components);
    streams[input.u8(C.mt_vertex_input.buffer)]!.attributes.push({
      shaderLocation: input.u8(C.mt_vertex_input.location),
      format: (components > 1 ? `${type}x${components}` : type) as GPUVertexFormat,
      offset: input.u32(C.mt_vertex_input.offset),
    });
  });
  return streams;
}

function readTargets(table: Table, desc: Fields): GPUColorTargetState[] {
  const blend = {
    color: readBlend(desc.inner(mt_pipeline_desc.color_blend)),
    alpha: readBlend(desc.inner(mt_pipeline_desc.alpha_blend)),
  };
  const count = desc.u32(mt_pipeline_desc.color_count);
  return desc.array(mt_pipeline_desc.colors, count, C.mt_color_output.SIZE, (color) => ({
    format: table.formats[color.u8(C.mt_color_output.format)]!,
    blend: color.u8(C.mt_color_output.blended) ? blend : undefined,
    writeMask: color.u8(C.mt_color_output.written) ? GPUColorWrite.ALL : 0,
  }));
}

function readRenderState(table: Table, desc: Fields) {
  const topology = C.TOPOLOGY_IN_WEBGPU[desc.u32(mt_pipeline_desc.topology)]!;
  const format = table.formats[desc.u32(mt_pipeline_desc.depth_format)];
  return {
    primitive: {
      topology,
      stripIndexFormat: topology.endsWith("strip") ? ("uint32" as const) : undefined,
      cullMode: C.CULL_WORDS[desc.u32(mt_pipeline_desc.cull)],
    },
    multisample: { count: desc.u32(mt_pipeline_desc.samples) },
    depthStencil: format && {
      format,
      depthCompare: C.COMPARE_IN_WEBGPU[desc.u32(mt_pipeline_desc.depth_test)],
      depthWriteEnabled: desc.u32(mt_pipeline_desc.depth_write) > 0,
    },
  };
}

type Makers = [now: () => unknown, later: () => Promise<unknown>];

function readPipeline(table: Table, desc: Fields, label: string): Makers {
  const { device } = table;
  const entryPoint = desc.text(mt_pipeline_desc.entry);
  const module = table.at<GPUShaderModule>(desc, mt_pipeline_desc.module);
  const vertexModule = table.at<GPUShaderModule | undefined>(desc, mt_pipeline_desc.vertex_module);
  const layoutCount = desc.u32(mt_pipeline_desc.layout_count);
  const layout = device.createPipelineLayout({
    bindGroupLayouts: desc.array(mt_pipeline_desc.layouts, layoutCount, 4, (object) =>
      table.at<GPUBindGroupLayout>(object, 0),
    ),
  });
  const constantCount = desc.u32(mt_pipeline_desc.constant_count);
  const constants = Object.fromEntries(
    desc.array(mt_pipeline_desc.SIZE, constantCount, C.mt_constant.SIZE, (constant) => [
      constant.text(C.mt_constant.key),
      constant.f64(C.mt_constant.value),
    ]),
  );

  if (!vertexModule) {
    const compute = { label, layout, compute: { module, entryPoint, constants } };
    return [
      () => device.createComputePipeline(compute),
      () => device.createComputePipelineAsync(compute),
    ];
  }
  const render: GPURenderPipelineDescriptor = {
    ...readRenderState(table, desc),
    label,
    layout,
    vertex: {
      module: vertexModule,
      entryPoint: desc.text(mt_pipeline_desc.vertex_entry),
      constants: vertexModule === module ? constants : {},
      buffers: readStreams(desc),
    },
    fragment: entryPoint
      ? { module, entryPoint, constants, targets: readTargets(table, desc) }
      : undefined,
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
