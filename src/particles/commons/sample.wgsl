// How program/deposits.wgsl reads a field on the GPU.

@group(0) @binding(24) var emitter_deposited: texture_2d<u32>;

fn emitter_host_cell(first: u32, cell: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(emitter_deposited, vec2u(cell % 2048u, (first + cell) / 2048u), 0));
}
