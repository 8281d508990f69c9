// needs: particles/draw/shot
// What the shaders of a surface share. See surface.h.
//
// The sums start with two words, which have a bit for each level in use of each pyramid. A texel of
// *shapes* is two words: the nearest depth, and a field that is 1 in the middle of a lone particle. A cell of
// *matter* is eight: the layers of particles that lie over it, and seven of their values times that.

const LEVELS = 10u;

struct Surface {
    up: vec3f, // the world's, in view space
    planar: u32,
    span: vec2f, // of the viewport, in texels
    way: vec2f,  // of a pass of the filter
    // Those of its first emitter. Matter holds how particles differ from them, which is often by 0.
    spacing: f32,
    clarity: f32,
    refraction: f32,
    largest: f32, // radius of a particle in its level of shapes
    margin: u32,  // texels round the viewport, so that the filter has both sides at its edges
    draw: u32,    // the word of the listing's notes that has its batch's
    source: u32,  // the plane that the filter reads
    has_behind: u32,
    viewport: vec4f,
    levels: array<vec4u, LEVELS>, // a width, a height, its first texel, and its matter's first line
}

@group(0) @binding(9) var<uniform> surface: Surface;

const FIELD_UNIT = 4096.0;
const FULL_FIELD = 4.0;
const OUTLINE = 0.5;
const LAYER_UNIT = 16384.0;

// In a depth's key. The rest of a particle is its skirt, which shows only where no core does.
const CORE = 0x80000000u;

// Planes have a number for each texel. The filter goes to and fro between the first two.
const SPACINGS = 2u;
const FIELDS = 3u; // their cube roots, which are nearer to straight
const FLAT_DEPTHS = 4u; // a planar surface filters its height instead
const NOTHING = -1e30;

// The layers of the maps.
const SHAPE_MAP = 0u; // the normal, and a number that is above OUTLINE inside
const COLOR_MAP = 1u; // not premultiplied
const BULK_MAP = 2u;  // the thickness in spacings and in clarities, the index of refraction, and 1

fn is_planar() -> bool {
    return surface.planar != 0u;
}

fn is_within(texel: vec2i, level: vec4u) -> bool {
    return all(vec2u(texel) < level.xy);
}

fn index_in(texel: vec2i, level: vec4u) -> u32 {
    return u32(texel.y) * level.x + u32(texel.x);
}

fn plane_index(plane: u32, texel: vec2i) -> u32 {
    let level = surface.levels[0];
    return plane * level.x * level.y + index_in(clamp(texel, vec2i(), vec2i(level.xy) - 1), level);
}

fn texel_of(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * surface.span + f32(surface.margin);
}

// Across and down, at a depth.
fn texels_per_unit(z: f32) -> vec2f {
    let p = shot().projection;
    return sqrt(p[0].xy * p[0].xy + p[1].xy * p[1].xy) * surface.span * 0.5 / (p[2].w * z + p[3].w);
}

// In view space.
fn point_at(texel: vec2f, z: f32) -> vec3f {
    let p = shot().projection;
    let rest = p[2] * z + p[3];
    let own = ((texel - f32(surface.margin)) / surface.span - 0.5) * vec2f(2.0, -2.0) * rest.w - rest.xy;
    return vec3f(mat2x2f(p[1].y, -p[0].y, -p[1].x, p[0].x) * own / (p[0].x * p[1].y - p[0].y * p[1].x), z);
}
