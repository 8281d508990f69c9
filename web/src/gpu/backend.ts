// The functions that src/gpu/web/imports.h declares.
import * as C from "../wasm/generated/c.js";
import type { GpuImports } from "../wasm/generated/calls.js";
import { Fields, type Heap, Status } from "../wasm/heap.js";
import { encode } from "./commands.js";
import { makeObject, type Surface } from "./objects.js";
import { type Failure, messageOf, type Table } from "./table.js";

function describeDevice(heap: Heap, at: number, device: GPUDevice): void {
  const { adapterInfo: adapter, limits, features } = device;
  const name = `${adapter.vendor} ${adapter.architecture}`.trim() || "the browser's GPU";
  heap.putText(at + C.mote_device_info.name, C.mote_device_info.name_LENGTH, name);
  heap.putText(
    at + C.mote_device_info.driver,
    C.mote_device_info.driver_LENGTH,
    adapter.description,
  );
  heap.putText(at + C.mote_device_info.api, C.mote_device_info.api_LENGTH, "WebGPU");
  // The struct starts as zeros, so each number needs only as many bytes as it has.
  const put = (offset: number, value: number | boolean) => {
    for (let rest = +value; rest >= 1; rest /= 256) {
      heap.bytes[at + offset++] = rest;
    }
  };
  put(C.mote_device_info.max_buffer_size, limits.maxBufferSize);
  put(C.mote_device_info.max_storage_binding_size, limits.maxStorageBufferBindingSize);
  put(C.mote_device_info.max_uniform_binding_size, limits.maxUniformBufferBindingSize);
  put(C.mote_device_info.max_texture_size, limits.maxTextureDimension2D);
  put(C.mote_device_info.max_texture_size_3d, limits.maxTextureDimension3D);
  put(C.mote_device_info.max_texture_layers, limits.maxTextureArrayLayers);
  put(C.mote_device_info.max_storage_buffers, limits.maxStorageBuffersPerShaderStage);
  put(C.mote_device_info.max_workgroup_invocations, limits.maxComputeInvocationsPerWorkgroup);
  put(C.mote_device_info.max_workgroup_memory, limits.maxComputeWorkgroupStorageSize);
  put(C.mote_device_info.software, adapter.isFallbackAdapter);
  put(C.mote_device_info.has_f16, features.has("shader-f16"));
  put(C.mote_device_info.has_timestamps, features.has("timestamp-query"));
  put(C.mote_device_info.has_depth32_stencil8, features.has("depth32float-stencil8"));
  put(C.mote_device_info.has_rg11b10_targets, features.has("rg11b10ufloat-renderable"));
}

export function gpuImports(heap: Heap, table: Table) {
  const { device, entries } = table;
  const fields = (address: number) => new Fields(heap, address);
  let isOpen = false;

  function fail(out: number, { status, message, line = 0, column = 0 }: Failure): Status {
    heap.putWord(out + C.mt_web_failure.line, line);
    heap.putWord(out + C.mt_web_failure.column, column);
    heap.putText(out + C.mt_web_failure.message, C.mt_web_failure.message_LENGTH, message);
    return status;
  }

  return {
    open(info: number): boolean {
      if (isOpen) {
        return false;
      }
      describeDevice(heap, info, device);
      return (isOpen = true);
    },

    nameFormat(format: number, name: number): void {
      table.formats[format] = heap.text(name) as GPUTextureFormat;
    },

    close(): void {
      isOpen = false;
    },

    poll(out: number): Status {
      const failure = table.lateFailure;
      table.lateFailure = undefined;
      return failure ? fail(out, failure) : table.compiling.size ? Status.Pending : Status.Ok;
    },

    create(
      object: number,
      kind: C.MtObjectKind,
      name: number,
      desc: number,
      ahead: number,
      out: number,
    ) {
      const label = heap.text(name);
      try {
        entries[object] = table.watch(label, "validation", () =>
          makeObject(kind, table, fields(desc), label, ahead > 0),
        );
        return Status.Ok;
      } catch (error) {
        return fail(out, { status: Status.ErrorDevice, message: messageOf(error) });
      }
    },

    state(object: number, out: number): Status {
      const { task, failure } = entries[object]!;
      return task ? Status.Pending : failure ? fail(out, failure) : Status.Ok;
    },

    release(object: number): void {
      entries[object]!.release?.();
      entries[object] = undefined;
    },

    writeBuffer(span: number, data: number): void {
      const [buffer, offset, size] = table.span(fields(span));
      device.queue.writeBuffer(buffer, offset, heap.bytes, data, size);
    },

    writeTexture(texels: number, data: number, bytesPerRow: number): void {
      const [texture, size] = table.texels(fields(texels));
      const pixels = heap.bytes.subarray(data, data + bytesPerRow * size[1] * size[2]);
      device.queue.writeTexture(texture, pixels, { bytesPerRow, rowsPerImage: size[1] }, size);
    },

    submit(commands: number, size: number): void {
      table.watch("frame", "validation", () =>
        device.queue.submit([encode(table, fields(commands), size)]),
      );
    },

    map(buffer: number): void {
      void table.follow(entries[buffer]!, table.get<GPUBuffer>(buffer).mapAsync(GPUMapMode.READ));
    },

    read(buffer: number, rows: number, out: number): void {
      const entry = entries[buffer]!;
      const mapped = (entry.mapped ??= new Uint8Array(
        table.get<GPUBuffer>(buffer).getMappedRange(),
      ));
      const desc = fields(rows);
      const length = desc.u64(C.mt_rows.length);
      for (let row = 0; row < desc.u64(C.mt_rows.count); row++) {
        const start = desc.u64(C.mt_rows.offset) + row * desc.u64(C.mt_rows.pitch);
        heap.bytes.set(mapped.subarray(start, start + length), out + row * length);
      }
    },

    unmap(buffer: number): void {
      const entry = entries[buffer]!;
      entry.task = entry.failure = entry.mapped = undefined;
      table.get<GPUBuffer>(buffer).unmap();
    },

    surfaceFormat: () => table.formats.indexOf(navigator.gpu.getPreferredCanvasFormat()),

    acquire(object: number, width: number, height: number): void {
      const surface = entries[object] as Surface;
      if (surface.canvas.width !== width || surface.canvas.height !== height) {
        Object.assign(surface.canvas, { width, height });
      }
      surface.handle = surface.context.getCurrentTexture().createView();
    },
  } satisfies GpuImports;
}
