// Checks of what JavaScript gives.

function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.slice(0, 40));
  }
  if (Array.isArray(value)) {
    return `an array of ${value.length}`;
  }
  const kind = (value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag];
  return Object(value) === value
    ? `${kind ? `a ${kind}` : `of type ${typeof value}`}`
    : String(value);
}

export function refuse(name: string, value: unknown, expected: string): never {
  throw new TypeError(`'${name}' is ${show(value)}; expected ${expected}.`);
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, value, "a finite number");
}

export function whole(value: unknown, name: string, least = 0, most = 2 ** 32 - 1): number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most
    ? (value as number)
    : refuse(name, value, `a whole number from ${least} to ${most}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** An object of options. */
export function record<Options>(value: Options, name = "options"): Options {
  return typeof value === "object" && value && !isList(value)
    ? value
    : refuse(name, value, "an object");
}

export function callable<Callback>(value: Callback, name: string): Callback {
  return typeof value === "function" ? value : refuse(name, value, "a function");
}

/** Numbers from a typed array, or from lists of them, which may be nested. */
export function flatten(value: unknown, name: string, into: number[] = []): number[] {
  if (typeof value === "number" || typeof value === "boolean") {
    into.push(+value);
  } else if (typeof value === "object" && value && Symbol.iterator in value) {
    for (const item of value as Iterable<unknown>) {
      flatten(item, name, into);
    }
  } else {
    refuse(name, value, "numbers");
  }
  return into;
}
