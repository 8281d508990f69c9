// needs: particles/gpu/table_shared particles/draw/shot particles/draw/sheet/layer
// Lays a sheet's pictures over the viewport. One of the depth parts is joined with it.

@group(0) @binding(10) var<storage, read> ledger: array<u32>;
@group(0) @binding(11) var<storage, read> claims: array<u32>;
@group(0) @binding(12) var<storage, read> layers: array<vec4u>;
@group(0) @binding(13) var half_size: texture_2d<f32>;

// A quad for each row of tiles, from its first that is claimed to its last.
@vertex
fn claimed_rows(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let row = vertex / 6u;
    let span = vec2u(claims[plan.tiles + 2u * row], claims[plan.tiles + 2u * row + 1u]);
    let far = far_ends(vertex);
    let tile = vec2u(select(span.x, span.y, far.x && ledger[GAVE_UP] == 0u), row + u32(far.y));
    let pixel = min(tile << vec2u(plan.tile_bits), plan.size);
    return vec4f((vec2f(pixel) / vec2f(plan.size) - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}

fn layer_under(position: vec2f) -> Layer {
    let pixel = vec2u(position - plan.origin);
    let layer = unpack_layer(layers[layer_at(pixel)]);
    if claims[tile_at(pixel)] == 0u {
        discard;
    }
    return layer;
}

@vertex
fn everywhere(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(select(vec2f(-1.0), vec2f(1.0), far_ends(vertex)), 0.0, 1.0);
}

@fragment
fn composite(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let layer = layer_under(position.xy);
    return vec4f(min(layer.color, layer.ceiling), 1.0 - layer.through - layer.bare);
}

@fragment
fn ceiling(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(layer_under(position.xy).ceiling, 1.0);
}

fn claim_at(pixel: vec2u) -> u32 {
    return select(0u, claims[tile_at(pixel)], plans(BLENDED) && plans(SIFTED));
}

// How much a texel at half size counts: most where it was tested against much the same depth. In a
// tile with another claim, it holds other particles.
fn likeness(texel: vec2u, own: vec2f, z: vec4f) -> vec4f {
    let theirs = solid_z(plan.origin + vec2f(2u * texel + 1u), 0u);
    let gap = abs(z - theirs) / (0.01 * max(abs(z), vec4f(abs(theirs))) + 1e-20);
    return select(vec4f(), 1.0 / (1.0 + gap * gap * gap * gap), claim_at(2u * texel) == claim_at(vec2u(own)));
}

// A joint bilateral upsample (Kopf et al., 2007), for each of the pixel's samples.
@fragment
fn enlarge(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let own = position.xy - plan.origin;
    var z = vec4f(solid_z(position.xy, 0u));
    if DEPTH_SAMPLES > 1u {
        z = vec4f(z.x, solid_z(position.xy, 1u), solid_z(position.xy, 2u), solid_z(position.xy, 3u));
    }
    let near = vec2u(own) / 2u;
    let far = vec2u(clamp(vec2f(near) + sign(own - vec2f(2u * near + 1u)), vec2f(), vec2f(textureDimensions(half_size) - 1u)));
    let weights = mat4x4f(
        9.0 * likeness(near, own, z),
        3.0 * likeness(vec2u(far.x, near.y), own, z),
        3.0 * likeness(vec2u(near.x, far.y), own, z),
        likeness(far, own, z),
    );
    let texels = mat4x4f(
        textureLoad(half_size, near, 0),
        textureLoad(half_size, vec2u(far.x, near.y), 0),
        textureLoad(half_size, vec2u(near.x, far.y), 0),
        textureLoad(half_size, far, 0),
    );
    let color = texels * (0.25 / (weights * vec4f(1.0)) * weights);
    return vec4f(color.rgb, min(color.a, 1.0));
}
