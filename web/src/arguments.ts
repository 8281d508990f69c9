// Checks what JavaScript gives.

/** A value, for a message. */
function described(value: unknown): string {
  return Object(value) === value
    ? Object.prototype.toString.call(value)
    : typeof value === "string"
      ? `'${value.slice(0, 60)}'`
      : String(value);
}

export function expect(isRight: unknown, name: string, value: unknown, expected: string): void {
  if (!isRight) {
    throw new TypeError(`The ${name} is ${described(value)}; expected ${expected}.`);
  }
}

export function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

/** An object of options, with no key but those. */
export function expectOptions(options: unknown, keys: string[]): void {
  expect(typeof options === "object" && options, "argument 'options'", options, "an object");
  for (const key of Object.keys(options as object)) {
    expect(keys.includes(key), "name of an option", key, `one of ${keys.join(", ")}`);
  }
}

/** An option that is left out is right too. */
export function expectNumber(name: string, value: unknown, least: number, most: number): void {
  const isRight = value === undefined || isWithin(value, least, most);
  expect(isRight, `option '${name}'`, value, `a number from ${least} to ${most}`);
}
