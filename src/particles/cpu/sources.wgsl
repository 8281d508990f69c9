// needs: particles/source/sample
// The lines of one source, for the C that the build writes. Its first is line 0.

@group(0) @binding(15) var<storage> emitter_sources: array<vec4u>;

fn emitter_source_line(at: u32) -> vec4u {
    return emitter_sources[at];
}
