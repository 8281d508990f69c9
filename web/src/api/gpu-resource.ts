import type { Device } from "./device.js";
import { Resource } from "./resource.js";

/** Something that was made on a renderer. */
export abstract class GpuResource extends Resource {
  /** @internal */
  declare readonly core: Device;
}
