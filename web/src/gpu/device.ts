// The scenes on a page share one device, which lasts as long as any of them.
const FEATURES: GPUFeatureName[] = ["shader-f16", "timestamp-query", "indirect-first-instance"];

// Those that Mote makes use of. The rest stay at WebGPU's defaults.
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxTextureDimension2D",
  "maxStorageBuffersPerShaderStage",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupSizeY",
  "maxComputeWorkgroupStorageSize",
] as const;

interface Shared {
  device: Promise<GPUDevice>;
  users: Set<(reason: string) => void>;
}

let current: Shared | undefined;

function forget(shared: Shared): void {
  if (current === shared) {
    current = undefined;
  }
}

function open(adapter: GPUAdapter): Shared {
  const device = adapter.requestDevice({
    requiredFeatures: FEATURES.filter((feature) => adapter.features.has(feature)),
    requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]])),
  });
  const shared: Shared = { device, users: new Set() };
  device
    .then(({ lost }) => lost)
    .then(
      ({ message }) => {
        forget(shared);
        [...shared.users].forEach((onLost) => onLost(message));
      },
      () => forget(shared),
    );
  return shared;
}

/** Borrows the device until the signal aborts. */
export async function borrowDevice(
  adapter: GPUAdapter,
  signal: AbortSignal,
  onLost: (reason: string) => void,
): Promise<GPUDevice> {
  const shared = (current ??= open(adapter));
  shared.users.add(onLost);
  signal.addEventListener("abort", () => {
    shared.users.delete(onLost);
    if (shared.users.size === 0) {
      forget(shared);
      shared.device.then(
        (device) => device.destroy(),
        () => {},
      );
    }
  });
  try {
    return await shared.device;
  } catch (error) {
    throw new DOMException(
      `WebGPU did not start: ${(error as Error).message}`,
      "NotSupportedError",
    );
  }
}
