// The scenes on a page share one device, which lasts as long as any of them.
const FEATURES: GPUFeatureName[] = [
  "shader-f16",
  "timestamp-query",
  "indirect-first-instance",
  "depth32float-stencil8",
  "rg11b10ufloat-renderable",
];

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
  borrowings: number;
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
  const shared: Shared = { device, users: new Set(), borrowings: 0 };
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

/** Firefox stops the page's animation frames for good if a device is destroyed while it is busy. */
async function retire(shared: Shared): Promise<void> {
  const { borrowings } = shared;
  const device = await shared.device;
  await device.queue.onSubmittedWorkDone();
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  if (shared.borrowings === borrowings) {
    forget(shared);
    device.destroy();
  }
}

/** Borrows the device until the signal aborts. */
export async function borrowDevice(
  signal: AbortSignal,
  onLost: (reason: string) => void,
): Promise<GPUDevice> {
  const adapter = await (globalThis.navigator?.gpu as GPU | undefined)?.requestAdapter();
  signal.throwIfAborted();
  if (!adapter) {
    throw new DOMException("This browser has no WebGPU adapter.", "NotSupportedError");
  }
  const shared = (current ??= open(adapter));
  shared.users.add(onLost);
  shared.borrowings++;
  signal.addEventListener("abort", () => {
    shared.users.delete(onLost);
    if (shared.users.size === 0) {
      retire(shared).catch(() => {}); // there was no device, or it has gone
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
