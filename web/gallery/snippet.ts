// What to paste into a page, in a project that has installed the package.
import type { Part } from "mote-scene";
import type { Entry } from "./catalogue.js";

const DIST = "./node_modules/mote-scene/dist";

/** The package's name for a module, or its path where no bundler finds it. */
function specifier(isBundled: boolean, look?: string): string {
  if (isBundled) {
    return look ? `mote-scene/looks/${look}` : "mote-scene";
  }
  return look ? `${DIST}/looks/${look}.js` : `${DIST}/index.js`;
}

export function elementSnippet(
  entry: Entry,
  settings: Record<string, string>,
  isBundled: boolean,
): string {
  const attributes = Object.entries({ scene: entry.scene, ...entry.settings, ...settings }).map(
    ([name, text]) => `${name}="${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`,
  );
  const module = specifier(isBundled, entry.isLook ? entry.name : undefined);
  return [
    isBundled
      ? `<script type="module">\n  import "${module}";\n</script>`
      : `<script type="module" src="${module}"></script>`,
    ...(entry.scene.endsWith(".wasm")
      ? [`<!-- Save ${new URL(entry.scene, location.href)} beside the page. -->`]
      : []),
    `<mote-scene ${[...attributes, entry.placing ?? []].flat().join(" ")}></mote-scene>`,
  ].join("\n");
}

/** Nothing in the text can end the literal, or the script that holds it. */
function literal(text: string, quote: string): string {
  const escaped = text.replace(/[\\`"]|\$\{|<(?=[/!])/g, (found) =>
    found === "<" ? "\\x3c" : `\\${found}`,
  );
  return quote + escaped + quote;
}

export function shaderSnippet(
  parts: Part[],
  settings: Record<string, string>,
  isBundled: boolean,
): string {
  const items = parts.map((part) =>
    typeof part === "string" ? literal(part, '"') : `{ wgsl: ${literal(part.wgsl, "`")} }`,
  );
  return `<canvas id="mote" style="position: fixed; inset: 0; z-index: -1; width: 100%; height: 100%"></canvas>
<script type="module">
  import { mount } from "${specifier(isBundled)}";

  const parts = [${items.join(", ")}];
  mount(document.querySelector("#mote"), parts, { settings: ${JSON.stringify(settings).replaceAll("<", "\\x3c")} });
</script>`;
}
