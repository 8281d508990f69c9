export interface Entry {
  name: string;
  group: string;
  title: string;
  description: string;
  scene: string;
  settings?: Record<string, string>;
  playsOnce?: boolean;
}

/** From the build: the files of examples/effects. */
declare const EFFECTS: Pick<Entry, "name" | "description" | "playsOnce">[];

const FEWER: Record<string, string> = innerWidth < 760 ? { count: "70" } : {};

const MODES = {
  particles: [
    "A living background, in one tag.",
    "A Delaunay mesh, rebuilt in a worker and drawn with WebGPU. Move the pointer, or click.",
  ],
  contours: [
    "A map that never settles.",
    "Contour lines follow the density of drifting particles.",
  ],
  streaks: ["Wind, made visible.", "Streaks follow the particles' mean velocity."],
  fluid: ["Ink in water.", "An incompressible fluid, solved in compute. Stir it."],
} as const;

const SCENES = {
  flow: "Particles carried by Perlin noise, splatted in compute.",
  galaxy: "A spiral galaxy of a million triangles.",
  fountain: "Jets of water that splash where they land.",
  fireworks: "Rockets burst into stars, and stars into glitter.",
  vortex: "Dust spirals into a glowing ring.",
  smoke: "A plume in turbulent air, sorted by depth.",
  sprites: "Bouncing sprites, with shapes and text.",
  tiles: "An image repeated across one quad by a shader.",
};

export function capitalised(name: string): string {
  return name[0]!.toUpperCase() + name.slice(1);
}

function entry(group: string, name: string, description: string, scene = name): Entry {
  return { name, group, title: capitalised(name), description, scene };
}

export const EDITOR = entry("WGSL", "editor", "");

export const CATALOGUE: Entry[] = [
  ...Object.entries(MODES).map(([name, [title, description]]) => ({
    ...entry("Backdrop", name, description, "backdrop"),
    title,
    settings: { mode: name === "streaks" ? "flow" : name, glass: ".glass", ...FEWER },
  })),
  ...Object.entries(SCENES).map(([name, description]) => entry("Scenes", name, description)),
  entry("Scenes", "boids", "A scene of your own, in C, built for the web.", "boids.wasm"),
  ...EFFECTS.map(({ name, description, playsOnce }) => ({
    ...entry("Effects", name, `${description}.`, `effects/${name}.json`),
    playsOnce,
  })),
  EDITOR,
];
