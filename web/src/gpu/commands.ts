// Plays the list of commands in src/gpu/commands.h into a command buffer.
import * as C from "../wasm/generated/c.js";
import { MtOperation as Operation } from "../wasm/generated/c.js";
import type { Fields } from "../wasm/heap.js";
import type { Table } from "./table.js";

// The renderer sends each kind of pass only its own commands.
type Pass = Omit<GPURenderPassEncoder, "__brand"> & Omit<GPUComputePassEncoder, "__brand">;

function readLabel(table: Table, label: Fields): GPUComputePassDescriptor {
  const querySet = table.at<GPUQuerySet | undefined>(label, C.mt_pass_label.queries);
  const query = label.u32(C.mt_pass_label.query);
  return {
    label: label.heap.text(label.at + C.mt_pass_label.name),
    timestampWrites: querySet && {
      querySet,
      beginningOfPassWriteIndex: query,
      endOfPassWriteIndex: query + 1,
    },
  };
}

function four(read: (offset: number) => number, start: number) {
  return [read(start), read(start + 4), read(start + 8), read(start + 12)] as const;
}

const floats = (body: Fields, start: number) => four((offset) => body.f32(offset), start);
const words = (body: Fields, start: number) => four((offset) => body.u32(offset), start);

function readRenderPass(table: Table, body: Fields): GPURenderPassDescriptor {
  const depth = table.at<GPUTextureView | undefined>(body, C.mt_begin_render.depth);
  // Depth that is only read has no operation.
  const depthLoadOp = C.MT_LOAD_IN_WEBGPU[body.u32(C.mt_begin_render.depth_load)];
  const readColor = (color: Fields): GPURenderPassColorAttachment => {
    const slice = color.u32(C.mt_attachment.slice);
    return {
      view: table.at(color, C.mt_attachment.view),
      resolveTarget: table.at(color, C.mt_attachment.resolve),
      depthSlice: slice === C.MT_NO_SLICE ? undefined : slice,
      loadOp: C.MT_LOAD_IN_WEBGPU[body.u32(C.mt_begin_render.color_load)]!,
      storeOp: "store",
      clearValue: floats(color, C.mt_attachment.clear),
    };
  };
  const count = body.u32(C.mt_begin_render.color_count);
  return {
    ...readLabel(table, body.inner(C.mt_begin_render.label)),
    colorAttachments: body.array(C.mt_begin_render.colors, count, C.mt_attachment.SIZE, readColor),
    depthStencilAttachment: depth && {
      view: depth,
      depthClearValue: body.f32(C.mt_begin_render.depth_clear),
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
      return pass.setPipeline(table.at<GPURenderPipeline>(body, C.mt_binding.object));
    case Operation.SetGroup:
      return pass.setBindGroup(
        body.u32(C.mt_set_group.index),
        table.at<GPUBindGroup>(body, C.mt_set_group.group),
        body.array(C.mt_set_group.offsets, body.u32(C.mt_set_group.count), 4, (at) => at.u32(0)),
      );
    case Operation.SetVertices:
      return pass.setVertexBuffer(
        body.u32(C.mt_binding.index),
        table.at<GPUBuffer>(body, C.mt_binding.object),
      );
    case Operation.SetIndices:
      return pass.setIndexBuffer(table.at(body, C.mt_binding.object), "uint32");
    case Operation.SetArea:
      pass.setViewport(...floats(body, C.mt_area.viewport), 0, 1);
      return pass.setScissorRect(...words(body, C.mt_area.scissor));
    case Operation.DrawIndirect:
    case Operation.DrawIndexedIndirect:
    case Operation.DispatchIndirect: {
      const [buffer, offset] = table.span(body);
      return operation === Operation.DrawIndirect
        ? pass.drawIndirect(buffer, offset)
        : operation === Operation.DrawIndexedIndirect
          ? pass.drawIndexedIndirect(buffer, offset)
          : pass.dispatchWorkgroupsIndirect(buffer, offset);
    }
  }
  const [x, y, z, w] = words(body, C.mt_counts.counts);
  return operation === Operation.Draw
    ? pass.draw(x, y, z, w)
    : operation === Operation.DrawIndexed
      ? pass.drawIndexed(x, y, z, 0, w)
      : pass.dispatchWorkgroups(x, y, z);
}

function playCopy(table: Table, encoder: GPUCommandEncoder, operation: Operation, body: Fields) {
  switch (operation) {
    case Operation.ClearBuffer:
      return encoder.clearBuffer(...table.span(body));
    case Operation.CopyBuffer:
      return encoder.copyBufferToBuffer(
        table.at(body, C.mt_copy_buffer.from),
        body.u64(C.mt_copy_buffer.from_offset),
        table.at(body, C.mt_copy_buffer.to),
        body.u64(C.mt_copy_buffer.to_offset),
        body.u64(C.mt_copy_buffer.size),
      );
    case Operation.CopyTexture: {
      const [from, size] = table.texels(body.inner(C.mt_copy_texture.from));
      const [to] = table.texels(body.inner(C.mt_copy_texture.to));
      return encoder.copyTextureToTexture(from, to, size);
    }
    case Operation.ResolveQueries:
      return encoder.resolveQuerySet(
        table.at(body, C.mt_resolve_queries.queries),
        0,
        body.u32(C.mt_resolve_queries.count),
        table.at(body, C.mt_resolve_queries.buffer),
        0,
      );
  }
  const [texture, size] = table.texels(body.inner(C.mt_copy_rows.texels));
  const rows: GPUTexelCopyBufferInfo = {
    offset: body.u64(C.mt_copy_rows.offset),
    buffer: table.at(body, C.mt_copy_rows.buffer),
    bytesPerRow: body.u32(C.mt_copy_rows.pitch),
    rowsPerImage: size[1],
  };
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
  for (let at = 0; at < size; at += list.u32(at + C.mt_command.size)) {
    const operation: Operation = list.u32(at + C.mt_command.operation);
    const body = list.inner(at + C.mt_command.SIZE);
    if (operation === Operation.BeginRender) {
      pass = encoder.beginRenderPass(readRenderPass(table, body)) as unknown as Pass;
    } else if (operation === Operation.BeginCompute) {
      pass = encoder.beginComputePass(readLabel(table, body)) as unknown as Pass;
    } else if (!pass) {
      playCopy(table, encoder, operation, body);
    } else if (operation === Operation.EndPass) {
      pass.end();
      pass = undefined;
    } else {
      playInPass(table, pass, operation, body);
    }
  }
  return encoder.finish();
}
