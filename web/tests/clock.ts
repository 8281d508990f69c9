// Lets a test say what time animation frames are given, so that a picture can be worked out.
declare global {
  /** In milliseconds. It stands still unless a test changes it. */
  const clock: { now: number; advance(seconds: number): Promise<void> };
}

/** Playwright sends this function's text. */
export function installClock(): void {
  const request = requestAnimationFrame;
  const clock = {
    now: performance.now(),
    async advance(seconds: number) {
      for (let left = seconds; left > 1e-9; left -= 0.1) {
        clock.now += 1000 * Math.min(left, 0.1);
        const drawn = probe.submits + probe.draws;
        await probe.until(
          () => probe.submits + probe.draws > drawn || !document.querySelector("mote-overlay"),
        );
      }
    },
  };
  Object.assign(window, {
    clock,
    requestAnimationFrame: (tick: FrameRequestCallback) => request(() => tick(clock.now)),
  });
}
