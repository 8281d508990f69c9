// Writes the manual as pages of the gallery: the README, and all that its links lead to.
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { GALLERY, ROOT } from "./paths.js";

const MANUAL = join(GALLERY, "manual");
const AS_IT_IS = /\.(jpg|png|webp|svg|ogg)$/;

/** Its page, from the manual's folder. */
function pageOf(path: string): string {
  return AS_IT_IS.test(path) ? path : `${path.replace(/\.md$/, "")}.html`;
}

/** Code is shown on a page too, and a folder is a list of links. */
function markdownOf(path: string): string {
  const file = join(ROOT, path);
  if (statSync(file).isDirectory()) {
    const items = readdirSync(file).map((name) => `- [${name}](${basename(path)}/${name})`);
    return `# ${path}\n\n${items.join("\n")}`;
  }
  const text = readFileSync(file, "utf8");
  return path.endsWith(".md") ? text : `# ${path}\n\n~~~~~~\n${text}\n~~~~~~`;
}

/** Gives the paths that it links to. */
function writePage(path: string): string[] {
  const linked: string[] = [];
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type === "link" || token.type === "image") && !/^#|:/.test(token.href as string)) {
        token.href = (token.href as string).replace(/^[^#]*/, (target) => {
          linked.push(join(dirname(path), target));
          return pageOf(target);
        });
      }
    },
  });
  const body = marked.parse(markdownOf(path), { async: false });
  const page = join(MANUAL, pageOf(path));
  const home = relative(dirname(page), GALLERY);
  mkdirSync(dirname(page), { recursive: true });
  writeFileSync(
    page,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${/<h1.*?>(.*)<\/h1>/.exec(body)?.[1] ?? path} · Mote</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${home}/manual.css">
<header>
<a class="brand" href="${home}/">Mote</a>
<nav aria-label="Site"><a href="${home}/">Gallery</a><a href="${home}/manual/README.html">Manual</a></nav>
</header>
<main>${body}</main>
</html>
`,
  );
  return linked;
}

export function buildManual(): void {
  const paths = new Set(["README.md", "docs/looks.md"]);
  for (const path of paths) {
    if (AS_IT_IS.test(path)) {
      cpSync(join(ROOT, path), join(MANUAL, path));
    } else {
      writePage(path).forEach((linked) => paths.add(linked));
    }
  }
}
