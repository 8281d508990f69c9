// What the gallery shows. Each entry has a picture in thumbnails/, which scripts/thumbnails draws.
export interface BuiltLook {
  name: string;
  description: string;
  /** From the repository's root. */
  sources: string[];
  /** How long it lasts, if it plays once. */
  seconds?: number;
  /** The names of those that its WGSL declares. */
  uniforms?: string[];
}

export interface Entry extends BuiltLook {
  group: string;
  scene: string;
  /** Its page of the manual. */
  manual: string;
  /** It is imported from `mote-scene/looks`. */
  isLook?: boolean;
  settings?: Record<string, string>;
  /** Settings for the gallery alone. */
  preview?: Record<string, string>;
  /** Attributes that place it on a page. */
  placing?: string;
}

/** By the folder of a look's file: its group, and its page of the manual. */
const FOLDERS: Record<string, [string, string]> = {
  "examples/looks": ["For a page", "looks"],
  effects: ["Effects", "particles"],
  "examples/effects": ["Effects", "effects"],
  "examples/programs": ["Programs", "programs"],
  "examples/shots": ["Shots", "shots"],
};

const ON_TOP = 'style="z-index: 1000"';

const SPECIAL: Record<string, Partial<Entry>> = {
  headline: { placing: "inline" },
  snow: { placing: ON_TOP },
  trail: { placing: ON_TOP, preview: { wander: "true" } },
};

const MODES = {
  particles: "A living background: soft dots on their Delaunay mesh. Move the pointer, or click",
  links: "Every near pair of dots is linked. They gather about the pointer, and a click adds more",
  contours: "A map that never settles, of the density of drifting particles",
  streaks: "Wind, made visible: streaks follow the particles' mean velocity",
  fluid: "Ink in an incompressible fluid. Stir it",
};

const SCENES = {
  flow: ["Particles carried by Perlin noise", "flow"],
  galaxy: ["A spiral galaxy of a million triangles", "shaders"],
  sprites: ["Bouncing sprites, with shapes and text", "sprites"],
  tiles: ["An image repeated across one quad by a shader", "sprites"],
} as const;

export const EDITOR: Entry = {
  name: "editor",
  group: "Your own",
  description: "A shader of your own, in WGSL. Edit the code, and the picture follows",
  scene: "",
  manual: "shaders",
  sources: [],
};

const BOIDS: Entry = {
  name: "boids",
  group: "Your own",
  description: "A scene of your own, in C, built for the web",
  scene: "boids.wasm",
  manual: "modules",
  sources: ["examples/boids/boids.c", "examples/boids/scene.c"],
};

function entryOfLook(look: BuiltLook): Entry {
  const [group, manual] = FOLDERS[look.sources[0]!.replace(/\/[^/]*$/, "")]!;
  return { ...look, group, manual, scene: look.name, isLook: true, ...SPECIAL[look.name] };
}

function entryOfMode([name, description]: [string, string]): Entry {
  const mode = name === "streaks" ? "flow" : name;
  const sources = [`src/backdrop/modes/${mode}.wgsl`];
  const settings = { mode, ...(/particles|links/.test(mode) && { count: "280/Mpx" }) };
  return {
    name,
    description,
    sources,
    settings,
    group: "Backdrop",
    scene: "backdrop",
    manual: "backdrop",
  };
}

export function catalogueOf(looks: BuiltLook[]): Entry[] {
  return [
    ...Object.entries(MODES).map(entryOfMode),
    ...looks.map(entryOfLook),
    ...Object.entries(SCENES).map(([name, [description, manual]]) => {
      return {
        name,
        description,
        manual,
        group: "Scenes",
        scene: name,
        sources: [`src/scenes/${name}.c`],
      };
    }),
    EDITOR,
    BOIDS,
  ];
}

export function capitalised(name: string): string {
  return name[0]!.toUpperCase() + name.slice(1);
}
