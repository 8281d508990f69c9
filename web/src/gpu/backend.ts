// The functions that src/gpu/web/imports.h declares.
import { Fields, type Heap, Status } from "../wasm/heap.js";
import { encode } from "./commands.js";
import { makeObject, type Surface } from "./objects.js";
import { type Failure, messageOf, type Table } from "./table.js";

const MESSAGE_SIZE = 1024;

function describeDevice(heap: Heap, at: number, device: GPUDevice): void {
  const { adapterInfo: adapter, limits, features } = device;
  heap.putText(at, 128, `${adapter.vendor} ${adapter.architecture}`.trim() || "the browser's GPU");
  heap.putText(at + 128, 128, adapter.description);
  heap.putText(at + 256, 16, "WebGPU");
  const sizes = [
    limits.maxBufferSize,
    limits.maxStorageBufferBindingSize,
    limits.maxUniformBufferBindingSize,
  ];
  heap.putWords(
    at + 272,
    ...sizes.flatMap((size) => [size, size / 2 ** 32]),
    limits.maxTextureDimension2D,
    limits.maxTextureDimension3D,
    limits.maxTextureArrayLayers,
    limits.maxStorageBuffersPerShaderStage,
    limits.maxComputeInvocationsPerWorkgroup,
    limits.maxComputeWorkgroupStorageSize,
  );
  const flags = [
    adapter.isFallbackAdapter,
    features.has("shader-f16"),
    features.has("timestamp-query"),
    features.has("depth32float-stencil8"),
    features.has("rg11b10ufloat-renderable"),
  ];
  heap.bytes.set(flags.map(Number), at + 320);
}

export function gpuImports(heap: Heap, table: Table) {
  const { device, entries } = table;
  const fields = (address: number) => new Fields(heap, address);
  let isOpen = false;

  function fail(out: number, { status, message, line = 0, column = 0 }: Failure): Status {
    heap.putWords(out, line, column);
    heap.putText(out + 8, MESSAGE_SIZE, message);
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

    create(object: number, kind: number, name: number, desc: number, ahead: number, out: number) {
      const label = heap.text(name);
      try {
        entries[object] = table.watch(label, "validation", () =>
          makeObject(kind, table, fields(desc), label, ahead > 0),
        );
        return Status.Ok;
      } catch (error) {
        return fail(out, { status: Status.Device, message: messageOf(error) });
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
      const [offset, length, pitch, count] = [desc.u64(), desc.u64(), desc.u64(), desc.u64()];
      for (let row = 0; row < count; row++) {
        const start = offset + row * pitch;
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
  };
}
