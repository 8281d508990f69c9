import { Status, STATUS_WORDS } from "../wasm/generated/c.js";

type CodeOf<Word> = Word extends `error-${infer Code}` ? Code : never;

/** "handle" is for a disposed object, and "lost" for a lost device. */
export type ErrorCode = CodeOf<(typeof STATUS_WORDS)[number]>;

/** Any failure but a wrong argument, which is a TypeError. */
export class MoteError extends Error {
  override name = "MoteError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** @internal */
export const camelCase = (name: string) =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** @internal The library's message, with JavaScript's names for C's. Quoted names are the user's. */
export function errorOf(status: Status, message: string): Error {
  const text = message.replace(
    /'[^' ]*'|\b(?:mote_(\w+?)_(\w+)|MOTE_\w+?_(\w+)|\w+_\w+\b|destroyed)/g,
    reword,
  );
  return status === Status.ErrorArgument || status === Status.ErrorNotFound
    ? new TypeError(text)
    : new MoteError(
        STATUS_WORDS[status].slice("error-".length) as ErrorCode,
        // These quote the user's own WGSL or JSON.
        status === Status.ErrorShader || status === Status.ErrorFormat ? message : text,
      );
}

function reword(found: string, object?: string, method?: string, choice?: string): string {
  if (object) {
    const isSet = /^set_(texture|buffer|param)/.test(method!);
    return `${object}.${isSet ? "set" : camelCase(method!)}()`;
  }
  if (choice) {
    return `"${choice.toLowerCase().replace("_", "-")}"`;
  }
  return found === "destroyed" ? "disposed" : found === "depth_format" ? camelCase(found) : found;
}
