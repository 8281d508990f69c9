import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";
import { DEPS, WEB_DEPS } from "./paths.js";

export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
export const IS_FIREFOX = BROWSER === "firefox";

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

/**
 * The released Firefox, on the software driver of the native tests. Playwright 1.65 and later send
 * it a command that it lacks, so the two versions move together. Even headless, it has WebGL only
 * with a display, and then no WebGPU on that driver.
 */
export function launchFirefox(withDisplay: boolean): Promise<Browser> {
  const folder = join(DEPS, "share/vulkan/icd.d");
  const drivers = existsSync(folder) ? readdirSync(folder).map((file) => join(folder, file)) : [];
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: join(WEB_DEPS, "firefox/bin/FirefoxApp/firefox"),
    firefoxUserPrefs: { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true },
    env: {
      ...process.env,
      ...(!withDisplay && { DISPLAY: undefined }),
      ...(drivers[0] && { VK_DRIVER_FILES: drivers.join(delimiter) }),
    },
  });
}
