// needs: particles/source/sample
// The lines of all sources, in a texture, since a kernel has no storage buffer to spare.

@group(0) @binding(15) var emitter_sources: texture_2d<u32>;

// As in sources.c.
const EMITTER_SOURCE_ROW = 2048u;

fn emitter_source_line(at: u32) -> vec4u {
    return textureLoad(emitter_sources, vec2u(at % EMITTER_SOURCE_ROW, at / EMITTER_SOURCE_ROW), 0);
}
