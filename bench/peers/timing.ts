const WARM_UP_MS = 500;
const MEASURE_MS = 1500;
const LEAST_RUNS = 5;

function sample(work: () => unknown, duration: number, leastRuns: number): number[] {
  const times: number[] = [];
  const end = performance.now() + duration;
  while (times.length < leastRuns || performance.now() < end) {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  }
  return times;
}

/** In milliseconds, after a warm-up. */
export function medianTime(work: () => unknown): number {
  sample(work, WARM_UP_MS, 1);
  const times = sample(work, MEASURE_MS, LEAST_RUNS).sort((a, b) => a - b);
  return times[times.length >> 1] ?? NaN;
}

function printRow(label: string, library: string, ...figures: string[]): void {
  const columns = figures.map((figure) => figure.padStart(12)).join("");
  console.log(label.padEnd(26) + library.padEnd(14) + columns);
}

export function printHeading(): void {
  printRow("case", "peer", "Mote ms", "peer ms", "peer / Mote");
}

export function printRatio(label: string, library: string, ours: number, theirs: number): void {
  printRow(label, library, ours.toFixed(3), theirs.toFixed(3), (theirs / ours).toFixed(2));
}
