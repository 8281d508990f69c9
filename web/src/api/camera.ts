import { record } from "../wasm/arguments.js";
import * as C from "../wasm/generated/c.js";
import * as S from "../wasm/generated/structs.js";
import type { Camera2d } from "./batch.js";
import type { Core } from "./core.js";
import type { Matrix, Vec3 } from "./types.js";

/** View space looks along -z, and depth runs from 0 to 1. */
export interface CameraMatrices {
  view: Matrix;
  projection: Matrix;
}

/** With no yaw or pitch it looks along -z. Angles are radians. */
export interface OrbitCamera {
  projection?: "perspective" | "flat";
  lookAt?: Vec3;
  yaw?: number;
  pitch?: number;
  distance?: number;
  /** From the bottom to the top, in perspective. */
  fieldOfView?: number;
  /** The same in units, when flat. With 0, a unit is a CSS pixel. */
  viewHeight?: number;
  nearPlane?: number;
  farPlane?: number;
}

/** A batch's camera puts particles among its sprites. */
export type Camera = CameraMatrices | OrbitCamera | Camera2d;

/** @internal A `mote_camera_matrices`, for a picture of that size in CSS pixels. */
export function packCamera(core: Core, camera: Camera = {}, width: number, height: number): number {
  const name = "options.camera";
  const at = core.take(C.mote_camera_matrices.SIZE);
  if ("view" in record(camera, name)) {
    const { view, projection = null } = camera as CameraMatrices;
    core.pack(S.mote_camera_matrices, { view, projection }, name, at);
  } else if ("zoom" in camera) {
    core.c.mote_camera_2d_matrices(
      at,
      core.pack(S.mote_camera_2d, camera, name),
      core.pack(S.mote_vec2, [width, height]),
    );
  } else {
    const orbit = core.take(C.mote_orbit_camera.SIZE);
    core.c.mote_orbit_camera_defaults(orbit);
    S.mote_orbit_camera.write(core, orbit, camera, name);
    core.check(core.c.mote_orbit_camera_get_matrices(orbit, width || 1, height || 1, at));
  }
  return at;
}
