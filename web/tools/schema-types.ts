// Writes the types of effect files and of the scenes' parameters, from the effect schema.
// Generators on npm drop its `if` and `then`, which pick a field's keys and a scene's parameters.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINDINGS, SCHEMA } from "./paths.js";

interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: string[];
  description?: string;
  minimum?: number;
  maximum?: number;
  default?: unknown;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: false | Schema;
  allOf?: { if: Schema; then: Schema }[];
  $defs?: Record<string, Schema>;
}

const root = JSON.parse(readFileSync(SCHEMA, "utf8")) as Schema;
const quoted = (value: unknown) => JSON.stringify(value);

function nameOf(key: string): string {
  return key.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** A reference to a definition's property stands for that property. */
function resolve(schema: Schema): Schema {
  const [, , definition, , property] = schema.$ref?.split("/") ?? [];
  return property ? resolve(root.$defs![definition!]!.properties![property]!) : schema;
}

function commentOf({ description, minimum, maximum, default: initial }: Schema): string {
  const range = maximum === undefined ? `${minimum} or more.` : `From ${minimum} to ${maximum}.`;
  const parts = [
    description && `${description.replace(/\.$/, "")}.`,
    minimum !== undefined && range,
    initial !== undefined && `@default ${quoted(initial)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `/** ${parts.join(" ").replaceAll("*/", "* /")} */\n` : "";
}

function objectOf({ properties, required, additionalProperties }: Schema, prefix = ""): string {
  if (!properties) {
    return `Record<string, ${additionalProperties ? typeOf(additionalProperties) : "unknown"}>`;
  }
  const members = Object.entries(properties).map(([key, given]) => {
    const schema = resolve(given);
    const mark = required?.includes(key) ? "" : "?";
    return `${commentOf(schema)}${quoted(prefix + key)}${mark}: ${typeOf(schema)};\n`;
  });
  return `{\n${members.join("")}}`;
}

function typeOf(schema: Schema): string {
  if (schema.$ref) {
    return nameOf(schema.$ref.split("/")[2]!);
  }
  if (schema.allOf) {
    return schema.allOf.map(({ then }) => typeOf(then)).join(" | ");
  }
  if (schema.enum ?? schema.const) {
    return (schema.enum ?? [schema.const]).map(quoted).join(" | ");
  }
  const kinds: Record<string, () => string> = {
    integer: () => "number",
    array: () => `readonly (${typeOf(schema.items ?? {})})[]`,
    object: () => objectOf(schema),
  };
  return [schema.type ?? "unknown"]
    .flat()
    .map((kind) => kinds[kind]?.() ?? kind)
    .join(" | ");
}

const { scene, params, ...common } = root.properties!;
const scenes = root.allOf!.map(({ if: test, then }) => {
  return `${quoted(test.properties!.scene!.const)}: ${objectOf(then.properties!.params!)};\n`;
});
if (scenes.length !== scene!.enum!.length || !params) {
  throw new Error("The schema does not list the parameters of each scene.");
}
const definitions = Object.entries(root.$defs!).map(([key, schema]) => {
  // A field needs its type, which the schema says once for them all.
  const required = [
    ...(schema.required ?? []),
    ...(schema.properties?.type?.const ? ["type"] : []),
  ];
  return `export type ${nameOf(key)} = ${typeOf({ ...schema, required })};\n`;
});

mkdirSync(BINDINGS, { recursive: true });
writeFileSync(
  join(BINDINGS, "schema.ts"),
  `// Written by tools/schema-types.ts.
${definitions.join("")}
export interface SceneParams {\n${scenes.join("")}}
export interface PostParams ${objectOf(root.$defs!.post!, "post_")}
export interface CommonKeys ${objectOf({ ...root, properties: common })}
`,
);
