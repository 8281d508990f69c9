// The work of the sprites' benchmark, for Mote and its peer alike.
export const [WIDTH, HEIGHT] = [960, 540];

export interface Bouncer {
  x: number;
  y: number;
  rotation: number;
  dx: number;
  dy: number;
}

export function makeBouncers(count: number): Bouncer[] {
  return Array.from({ length: count }, (_, index) => ({
    x: (index * 37) % WIDTH,
    y: (index * 61) % HEIGHT,
    rotation: index,
    dx: 2 * Math.cos(index),
    dy: 2 * Math.sin(index),
  }));
}

export function bounce(each: Bouncer): void {
  each.dx *= each.x < 0 || each.x > WIDTH ? -1 : 1;
  each.dy *= each.y < 0 || each.y > HEIGHT ? -1 : 1;
  each.x += each.dx;
  each.y += each.dy;
  each.rotation += 0.02;
}

/** It is small, since a software GPU has to fill them all. */
export function makePicture(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  Object.assign(canvas.getContext("2d")!, { fillStyle: "gold" }).fillRect(1, 1, 6, 6);
  return canvas;
}
