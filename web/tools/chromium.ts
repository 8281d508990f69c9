import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

// WebGPU on SwiftShader. With fewer, there is a device, but its canvas stays blank.
const SOFTWARE_GPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

function findChromium(): string {
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!path) {
    throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM to its program.");
  }
  return path;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...SOFTWARE_GPU, "--disable-quic", "--disable-sync"],
  });
}
