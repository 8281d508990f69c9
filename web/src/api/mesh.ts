import { flatten, isList, record, refuse, whole } from "../wasm/arguments.js";
import type { VERTEX_TYPE_WORDS } from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Buffer } from "./buffer.js";
import type { Device } from "./device.js";
import { GpuResource } from "./gpu-resource.js";
import type { Named, Numbers, Topology } from "./types.js";
import { value } from "./writers.js";

/**
 * A number or a list of up to four for each vertex or instance; or all their numbers in a row, with
 * how many each has. An Int32Array is for i32 and a Uint32Array for u32; all else is for f32.
 */
export type Attribute = readonly Numbers[] | { size: number; data: Iterable<number> };

export interface MeshOptions extends Named {
  topology?: Topology;
  /** They feed the shader's inputs of the same names. With none, it has three vertices. */
  vertices?: Record<string, Attribute>;
  /** Likewise; or just how many there are. */
  instances?: Record<string, Attribute> | number;
  indices?: Iterable<number>;
}

export interface BufferLayout {
  /** In bytes. */
  stride: number;
  perInstance?: boolean;
  attributes: {
    name: string;
    type: (typeof VERTEX_TYPE_WORDS)[number];
    components: number;
    offset?: number;
  }[];
}

export class Mesh extends GpuResource {
  readonly [Symbol.toStringTag] = "Mesh";

  #set(attributes: Record<string, Attribute>, argument: "vertices" | "instances"): this {
    for (const [key, given] of Object.entries(record(attributes, argument))) {
      const name = `${argument}.${key}`;
      const { size, data } = isList(given)
        ? { size: flatten(given[0] ?? 0, name).length, data: given }
        : record(given, name);
      if (Array.isArray(given) && given.some((item) => flatten(item, name).length !== size)) {
        refuse(name, given, "items of one length");
      }
      this.act((c, id, core) =>
        (argument === "vertices" ? c.mote_mesh_set_vertices : c.mote_mesh_set_instances)(
          id,
          core.text(key, name),
          whole(size, `${name}.size`, 1, 4),
          core.pack(value, data, name),
        ),
      );
    }
    return this;
  }

  /** Replaces these attributes. By the next draw, all must be of one length. */
  setVertices(vertices: Record<string, Attribute>): this {
    return this.#set(vertices, "vertices");
  }

  setInstances(instances: Record<string, Attribute> | number): this {
    return typeof instances === "number"
      ? this.act((c, id) => c.mote_mesh_set_instance_count(id, whole(instances, "instances")))
      : this.#set(instances, "instances");
  }

  /** In a strip, 0xffffffff starts a new one. */
  setIndices(indices: Iterable<number>): this {
    const words =
      indices instanceof Uint32Array
        ? indices
        : Uint32Array.from(flatten(indices, "indices"), (index) => whole(index, "indices"));
    return this.act((c, id, core) =>
      c.mote_mesh_set_indices(id, core.bytes(words, "indices"), words.length),
    );
  }

  /** Overwrites one attribute of some vertices or instances, from the one at `first`. */
  update(name: string, first: number, numbers: Numbers): this {
    return this.act((c, id, core) =>
      c.mote_mesh_update(
        id,
        core.text(name, "name"),
        whole(first, "first"),
        core.pack(value, numbers, "numbers"),
      ),
    );
  }

  /** Takes attributes from a buffer, such as one that compute writes. `index` is 0 to 5. */
  setBuffer(index: number, buffer: Buffer, layout: BufferLayout): this {
    const { attributes } = record(layout, "layout");
    return this.act((c, id, core) =>
      c.mote_mesh_set_buffer(
        id,
        whole(index, "index"),
        core.idOf(buffer, "Buffer", "buffer"),
        core.pack(
          S.mote_mesh_layout,
          { ...layout, attributeCount: Array.isArray(attributes) ? attributes.length : 0 },
          "layout",
        ),
      ),
    );
  }
}

/** @internal */
export function makeMesh(core: Device, options: MeshOptions): Mesh {
  const { vertices = {}, instances = {}, indices, ...desc } = record(options);
  const mesh = core.run(
    (c) => new Mesh(core, c.mote_mesh_create(core.gpu, core.pack(S.mote_mesh_desc, desc))),
  );
  return mesh.orDispose(() => {
    mesh.setVertices(vertices).setInstances(instances);
    if (indices !== undefined) {
      mesh.setIndices(indices);
    }
  });
}
