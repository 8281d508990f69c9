// Plays the list of commands in src/gpu/commands.h into a command buffer.
import type { Fields } from "../wasm/heap.js";
import type { Table } from "./table.js";

const enum Operation {
  BeginRender,
  BeginCompute,
  EndPass,
  SetPipeline,
  SetGroup,
  SetVertices,
  SetIndices,
  SetArea,
  Draw,
  DrawIndexed,
  DrawIndirect,
  DrawIndexedIndirect,
  Dispatch,
  DispatchIndirect,
  ClearBuffer,
  CopyBuffer,
  BufferToTexture,
  TextureToBuffer,
  CopyTexture,
  ResolveQueries,
}

// The renderer sends each kind of pass only its own commands.
type Pass = Omit<GPURenderPassEncoder, "__brand"> & Omit<GPUComputePassEncoder, "__brand">;

// By mt_load. Depth that is only read has no operation.
const LOADS = ["clear", "load", undefined] as const;
const NAME_SIZE = 64;
const NO_SLICE = 2 ** 32 - 1;

function readLabel(table: Table, body: Fields): GPUComputePassDescriptor {
  const label = body.heap.text(body.at);
  body.at += NAME_SIZE;
  const querySet = table.get<GPUQuerySet | undefined>(body.u32());
  const query = body.u32();
  return {
    label,
    timestampWrites: querySet && {
      querySet,
      beginningOfPassWriteIndex: query,
      endOfPassWriteIndex: query + 1,
    },
  };
}

function readRenderPass(table: Table, body: Fields): GPURenderPassDescriptor {
  const label = readLabel(table, body);
  body.at += 8; // the size
  const colorCount = body.u32();
  const loadOp = body.choice(LOADS)!;
  const depthLoadOp = body.choice(LOADS);
  const depth = table.get<GPUTextureView | undefined>(body.u32());
  const depthClearValue = body.f32();
  const colorAttachments = body.array(colorCount, 28, (): GPURenderPassColorAttachment => {
    const view = table.get<GPUTextureView>(body.u32());
    const resolveTarget = table.get<GPUTextureView | undefined>(body.u32());
    const slice = body.u32();
    return {
      view,
      resolveTarget,
      depthSlice: slice === NO_SLICE ? undefined : slice,
      loadOp,
      storeOp: "store",
      clearValue: [body.f32(), body.f32(), body.f32(), body.f32()],
    };
  });
  return {
    ...label,
    colorAttachments,
    depthStencilAttachment: depth && {
      view: depth,
      depthClearValue,
      depthLoadOp,
      depthStoreOp: depthLoadOp && "store",
      depthReadOnly: !depthLoadOp,
      stencilReadOnly: true,
    },
  };
}

function playInPass(table: Table, pass: Pass, operation: Operation, body: Fields): void {
  switch (operation) {
    case Operation.SetPipeline:
      return pass.setPipeline(table.get<GPURenderPipeline>(body.u32()));
    case Operation.SetGroup: {
      const group = table.get<GPUBindGroup>(body.u32());
      return pass.setBindGroup(
        body.u32(),
        group,
        body.array(body.u32(), 4, () => body.u32()),
      );
    }
    case Operation.SetVertices: {
      const buffer = table.get<GPUBuffer>(body.u32());
      return pass.setVertexBuffer(body.u32(), buffer);
    }
    case Operation.SetIndices:
      return pass.setIndexBuffer(table.get(body.u32()), "uint32");
    case Operation.SetArea:
      pass.setViewport(body.f32(), body.f32(), body.f32(), body.f32(), 0, 1);
      return pass.setScissorRect(body.u32(), body.u32(), body.u32(), body.u32());
    case Operation.Draw:
      return pass.draw(body.u32(), body.u32(), body.u32(), body.u32());
    case Operation.DrawIndexed:
      return pass.drawIndexed(body.u32(), body.u32(), body.u32(), 0, body.u32());
    case Operation.Dispatch:
      return pass.dispatchWorkgroups(body.u32(), body.u32(), body.u32());
  }
  const [buffer, offset] = table.span(body);
  switch (operation) {
    case Operation.DrawIndirect:
      return pass.drawIndirect(buffer, offset);
    case Operation.DrawIndexedIndirect:
      return pass.drawIndexedIndirect(buffer, offset);
    default:
      return pass.dispatchWorkgroupsIndirect(buffer, offset);
  }
}

function playCopy(table: Table, encoder: GPUCommandEncoder, operation: Operation, body: Fields) {
  switch (operation) {
    case Operation.ClearBuffer:
      return encoder.clearBuffer(...table.span(body));
    case Operation.CopyBuffer: {
      const [fromOffset, toOffset, size] = [body.u64(), body.u64(), body.u64()];
      const from = table.get<GPUBuffer>(body.u32());
      return encoder.copyBufferToBuffer(from, fromOffset, table.get(body.u32()), toOffset, size);
    }
    case Operation.CopyTexture: {
      const [from, size] = table.texels(body);
      return encoder.copyTextureToTexture(from, table.texels(body)[0], size);
    }
    case Operation.ResolveQueries: {
      const queries = table.get<GPUQuerySet>(body.u32());
      const buffer = table.get<GPUBuffer>(body.u32());
      return encoder.resolveQuerySet(queries, 0, body.u32(), buffer, 0);
    }
  }
  const rows: GPUTexelCopyBufferInfo = {
    offset: body.u64(),
    buffer: table.get(body.u32()),
    bytesPerRow: body.u32(),
  };
  const [texture, size] = table.texels(body);
  rows.rowsPerImage = size[1];
  if (texture.texture.format === "depth32float-stencil8") {
    texture.aspect = "depth-only";
  }
  return operation === Operation.BufferToTexture
    ? encoder.copyBufferToTexture(rows, texture, size)
    : encoder.copyTextureToBuffer(texture, rows, size);
}

export function encode(table: Table, list: Fields, size: number): GPUCommandBuffer {
  const encoder = table.device.createCommandEncoder();
  let pass: Pass | undefined;
  for (const end = list.at + size; list.at < end;) {
    const start = list.at;
    const operation: Operation = list.u32();
    const next = start + list.u32();
    if (operation === Operation.BeginRender) {
      pass = encoder.beginRenderPass(readRenderPass(table, list)) as unknown as Pass;
    } else if (operation === Operation.BeginCompute) {
      pass = encoder.beginComputePass(readLabel(table, list)) as unknown as Pass;
    } else if (!pass) {
      playCopy(table, encoder, operation, list);
    } else if (operation === Operation.EndPass) {
      pass.end();
      pass = undefined;
    } else {
      playInPass(table, pass, operation, list);
    }
    list.at = next;
  }
  return encoder.finish();
}
