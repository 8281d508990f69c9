// Usage: node shorten_wgsl.mjs ROOT FOLDER FILE...
// Copies WGSL files from ROOT to FOLDER with short names for their locals, which nothing outside a
// function can see. Comments and lines stay as they are. See embed.cmake.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const TOKEN = /\/\/.*|\d[\w.]*|\w+|\S/g;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** Renames the locals among one function's tokens. `taken` are names that it must not hide. */
function renameLocals(tokens, taken) {
  const free = LETTERS.filter((letter) => !taken.has(letter));
  const scopes = [new Map()];
  const others = new Set();
  const names = [];
  let declared; // it comes into scope at the end of its statement
  let depth = 0;
  const nextName = (name) => free[scopes.reduce((sum, { size }) => sum + size, 0)] ?? name;

  tokens.forEach((token, at) => {
    const before = tokens[at - 1];
    let name = token;
    if (token === "{") {
      depth++;
      scopes.push(new Map());
    } else if (token === "}") {
      depth--;
      scopes.pop();
      if (scopes.at(-1).isLoop) {
        scopes.pop();
      }
    } else if (token === "for") {
      scopes.push(Object.assign(new Map(), { isLoop: true }));
    } else if (token === ";" && declared) {
      scopes.at(-1).set(...declared);
      declared = undefined;
    } else if (!/^[a-z]/i.test(token) || /^[.@]/.test(before) || tokens[at - 2] === "builtin") {
      return names.push(token);
    } else if (["let", "var", "const"].includes(before)) {
      declared = [token, (name = nextName(token))];
    } else if (depth === 0 && tokens[at + 1] === ":" && before !== ")") {
      // A parameter after an attribute keeps its name, by which a mesh finds it.
      scopes[0].set(token, (name = nextName(token)));
    } else {
      const local = scopes.findLast((scope) => scope.has(token))?.get(token);
      name = local ?? (others.add(token), token);
    }
    names.push(name);
  });
  return { names, others };
}

function shorten(text) {
  const tokens = text.match(TOKEN).filter((token) => !token.startsWith("//"));
  const names = [];
  while (names.length < tokens.length) {
    const start = names.length;
    if (tokens[start] !== "fn") {
      names.push(tokens[start]);
      continue;
    }
    let end = tokens.indexOf("{", start) + 1;
    for (let depth = 1; depth > 0; end++) {
      depth += { "{": 1, "}": -1 }[tokens[end]] ?? 0;
    }
    const body = tokens.slice(start, end);
    const isEmpty = body.indexOf("{") === body.length - 2; // C fills it in, and uses its names
    const { others } = renameLocals(body, new Set());
    names.push(...(isEmpty ? body : renameLocals(body, others).names));
  }
  let index = 0;
  return text.replace(TOKEN, (token) => (token.startsWith("//") ? token : names[index++]));
}

const [root, folder, ...files] = process.argv.slice(2);
for (const file of files) {
  const copy = join(folder, relative(root, file));
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, shorten(readFileSync(file, "utf8")));
}
