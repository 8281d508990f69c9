// The conversions of printf that Mote's messages use. For web/wasm/borrowed.c.
import { Fields, type Heap } from "./heap.js";

const CONVERSION = /%(0?)(\d*)(?:\.(\*|\d+))?(ll|l|z|)(.)/g;

function formatReal(value: number, letter: string, precision = 6): string {
  if (!isFinite(value)) {
    return isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  }
  if (letter === "f") {
    return value.toFixed(precision);
  }
  const [digits, power] = value.toExponential(precision - 1).split("e") as [string, string];
  const exponent = Number(power);
  const trimmed = (text: string) => text.replace(/\.0*$|(\.\d*?)0+$/, "$1");
  return exponent < -4 || exponent >= precision
    ? `${trimmed(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`
    : trimmed(value.toFixed(precision - 1 - exponent));
}

// One character for each byte, since C counts a string's length in bytes.
function bytesAt({ bytes }: Heap, address: number, most = Infinity): string {
  let text = "";
  while (text.length < most && bytes[address]) {
    text += String.fromCharCode(bytes[address++]!);
  }
  return text;
}

/** `vsnprintf`. A `va_list` points at the arguments, each aligned to its own size. */
export function format(heap: Heap, out: number, size: number, pattern: number, list: number) {
  const given = new Fields(heap, 0);
  const word = () => given.u32((list += 4) - 4);
  const convert = (...[, zero, width, digits, length, letter]: (string | undefined)[]) => {
    const precision = digits === "*" ? word() : digits ? Number(digits) : undefined;
    if (letter === "g" || letter === "f" || length === "ll") {
      list += list % 8;
    }
    switch (letter) {
      case "%":
        return letter;
      case "s":
        return bytesAt(heap, word(), precision);
      case "c":
        return String.fromCharCode(word() & 0xff);
      case "f":
      case "g":
        return formatReal(given.f64((list += 8) - 8), letter, precision);
    }
    const bits = BigInt(word()) + (length === "ll" ? BigInt(word()) << 32n : 0n);
    const whole = letter === "d" ? BigInt.asIntN(length === "ll" ? 64 : 32, bits) : bits;
    const shown = precision === 0 && !whole ? "" : whole.toString(/x/i.test(letter!) ? 16 : 10);
    return (letter === "X" ? shown.toUpperCase() : shown).padStart(Number(width), zero || " ");
  };
  const text = bytesAt(heap, pattern).replace(CONVERSION, convert);
  if (size > 0) {
    const kept = [...text.slice(0, size - 1), "\0"];
    heap.bytes.set(
      kept.map((character) => character.charCodeAt(0)),
      out,
    );
  }
  return text.length;
}
