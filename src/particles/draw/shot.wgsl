// needs: particles/gpu/table
// The camera and the target. See mt_packed_shot in drawer.h.

struct Shot {
    projection: mat4x4f,
    pixels: vec2f,
    upright: f32,
    linear_light: bool,
    focus: f32,
    blur: f32, // the radius of a point's blur, for each unit that it lies out of focus
}

const ENTRY_LINES = 3u;
const SHOT_LINES = 6u;

// The table of one emitter alone has its entry, and then the shot, its place, its look and its
// program's inputs.
const ENTRY_ALONE = 1u + EMITTER_WORK_LINES;
const SHOT_LINE = select(1u, ENTRY_ALONE + ENTRY_LINES, EMITTER_ALONE);

fn shot() -> Shot {
    let rest = emitter_table[SHOT_LINE + 4u];
    let lens = emitter_floats(SHOT_LINE + 5u);
    return Shot(
        mat4x4f(
            emitter_floats(SHOT_LINE),
            emitter_floats(SHOT_LINE + 1u),
            emitter_floats(SHOT_LINE + 2u),
            emitter_floats(SHOT_LINE + 3u),
        ),
        bitcast<vec2f>(rest.xy),
        bitcast<f32>(rest.z),
        rest.w != 0u,
        lens.x,
        lens.y,
    );
}

// Colours are given encoded for display.
fn for_target(color: vec3f) -> vec3f {
    if !shot().linear_light {
        return color;
    }
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// The call's detail is the height of the viewport. A projection may turn the picture.
fn pixels_per_unit(clip: vec4f) -> f32 {
    let upward = vec2f(shot().projection[0].y, shot().projection[1].y);
    return length(upward) * emitter_call.detail * 0.5 / clip.w;
}

// Whether a vertex of two triangles is at the far end, along and across.
fn far_ends(vertex: u32) -> vec2<bool> {
    return (vec2u(0x32u, 0x2cu) & vec2u(1u << (vertex % 6u))) != vec2u();
}
