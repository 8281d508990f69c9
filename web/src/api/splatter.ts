import * as S from "../wasm/generated/structs.js";
import { GpuResource } from "./gpu-resource.js";
import type { ComputePass, RenderPass } from "./pass.js";
import type { Shader } from "./shader.js";
import type { Target } from "./target.js";

export interface SplatOptions {
  /** For its size. */
  target: Target;
  /** About how many dots will come. */
  count: number;
  /** Light is counted in these. Default 1 / 1024. */
  unit?: number;
}

/**
 * Draws millions of small dots from compute. A shader that joins the part "splatter" can call
 * `splat(position: vec2f, radius: f32, light: vec3f, noise: u32)`.
 */
export class Splatter extends GpuResource {
  readonly [Symbol.toStringTag] = "Splatter";

  /** Empties the sums. */
  begin(pass: ComputePass, options: SplatOptions): this {
    return this.act((c, id, core) =>
      c.mote_splatter_begin(
        id,
        core.idOf(pass, "ComputePass", "pass"),
        core.pack(S.mote_splat_desc, options),
      ),
    );
  }

  /** Lets a shader add to them. Call it after each `begin`. */
  bind(shader: Shader): this {
    return this.act((c, id, core) =>
      c.mote_splatter_bind(id, core.idOf(shader, "Shader", "shader")),
    );
  }

  draw(pass: RenderPass): this {
    return this.act((c, id, core) =>
      c.mote_splatter_draw(id, core.idOf(pass, "RenderPass", "pass")),
    );
  }
}
