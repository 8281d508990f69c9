// needs: particles/draw/surface/plan
// Lights a surface's pixels from its maps. One of the depth parts is joined with it.

@group(0) @binding(11) var<storage, read> planes: array<f32>;
@group(0) @binding(12) var maps: texture_2d_array<f32>;
@group(0) @binding(13) var maps_sampler: sampler;
@group(0) @binding(14) var behind: texture_2d<f32>;

// The part of light that is not scattered, in a thickness of one clarity.
const UNSCATTERED = 0.7;

@vertex
fn whole_viewport(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.5, 1.0);
}

fn to_power(color: vec3f, power: f32) -> vec3f {
    if shot().linear_light {
        return color;
    }
    return pow(max(color, vec3f(1e-9)), vec3f(power));
}

fn depth_between(texel: vec2f) -> f32 {
    let plane = select(0u, FLAT_DEPTHS, is_planar());
    let first = vec2i(floor(texel - 0.5));
    let four = vec4f(
        planes[plane_index(plane, first)], planes[plane_index(plane, first + vec2i(1, 0))],
        planes[plane_index(plane, first + vec2i(0, 1))], planes[plane_index(plane, first + 1)],
    );
    let nearest = max(max(four.x, four.y), max(four.z, four.w));
    let own = select(four, vec4f(nearest), four < vec4f(nearest - 4.0 * surface.spacing));
    let part = fract(texel - 0.5);
    let row = mix(own.xy, own.zw, part.y);
    return mix(row.x, row.y, part.x);
}

// For light that is not polarised. The cosines are those of the rays outside and inside.
fn fresnel(cosines: vec2f, index: f32) -> f32 {
    let both = (cosines - index * cosines.yx) / (cosines + index * cosines.yx);
    return 0.5 * dot(both, both);
}

// With a halo. `blur` spreads it over the rays of a pixel, so that it does not flicker.
fn lamp(ray: vec3f, toward: vec3f, size: f32, blur: f32) -> f32 {
    let off = (1.0 - dot(ray, normalize(toward))) / (size + blur);
    return (exp(-2.0 * off * off) + 0.04 * exp(-0.2 * off)) * size / (size + 0.5 * blur);
}

// Its horizon is the world's. Its lamps go with the camera, so that any view has highlights.
fn sky(ray: vec3f, blur: f32) -> vec3f {
    let up = select(surface.up, vec3f(0.0, 1.0, 0.0), is_planar());
    let height = dot(ray, up);
    let clouds = smoothstep(0.0, 1.0, sin(5.0 * ray.x + 2.0 * sin(7.0 * height)) * sin(11.0 * height + 3.0 * ray.x)) * saturate(-2.0 * ray.z);
    let above = mix(vec3f(1.1, 1.5, 1.9), vec3f(0.1, 0.45, 1.3), sqrt(saturate(height))) + 2.8 * clouds * saturate(3.0 * height);
    let below = mix(vec3f(0.1, 0.3, 0.5), vec3f(0.01, 0.04, 0.1), sqrt(saturate(-height)));
    let lamps = 5.0 * lamp(ray, vec3f(-0.2, 1.0, 0.15), 0.2, blur) + 60.0 * lamp(ray, vec3f(-0.5, 0.75, 0.45), 0.02, blur) + 30.0 * lamp(ray, vec3f(0.45, 0.0, -0.5) + 0.75 * up, 0.006, blur);
    // It is darker behind the camera, where it would only veil the liquid's colour.
    return mix(below, above, smoothstep(-0.08, 0.08, height)) * (1.0 - 0.8 * saturate(ray.z)) + vec3f(1.0, 0.96, 0.88) * lamps;
}

struct Shaded {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn pixel_of(point: vec3f) -> vec2f {
    let clip = shot().projection * vec4f(point, 1.0);
    let place = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
    // What lies past the viewport is not known, so the picture is mirrored there.
    return surface.viewport.xy + saturate(1.0 - abs(1.0 - abs(place))) * surface.viewport.zw;
}

fn shade_pixel(pixel: vec2f) -> Shaded {
    let texel = (pixel - surface.viewport.xy) / surface.viewport.zw * surface.span + f32(surface.margin);
    let uv = texel / vec2f(surface.levels[0].xy);
    let shape = textureSampleLevel(maps, maps_sampler, uv, SHAPE_MAP, 0.0);
    let covered = saturate((shape.w - OUTLINE) / clamp(fwidth(shape.w), 1e-4, OUTLINE) + 0.5);
    let turn = fwidth(shape.xyz);
    if covered <= 0.0 {
        discard;
        return Shaded();
    }
    // Empty texels are zeros.
    let sampled = textureSampleLevel(maps, maps_sampler, uv, BULK_MAP, 0.0);
    let bulk = sampled.xyz / max(sampled.w, 1e-4);
    let own = textureSampleLevel(maps, maps_sampler, uv, COLOR_MAP, 0.0) / max(sampled.w, 1e-4);
    let point = point_at(texel, depth_between(texel));
    let ray = select(normalize(point), vec3f(0.0, 0.0, -1.0), shot().projection[2].w == 0.0 || is_planar());
    let normal = normalize(shape.xyz - ray * (max(dot(shape.xyz, ray), 0.0) + 1e-3));

    var thickness = bulk.xy * vec2f(surface.spacing, 1.0);
    if HAS_DEPTH && !is_planar() {
        thickness *= saturate((solid_z(pixel, 0u) - point.z) / ray.z / max(thickness.x, 1e-20));
    }
    let index = max(bulk.z, 1.0);
    let bent = refract(ray, normal, 1.0 / index);
    let cosines = max(-vec2f(dot(ray, normal), dot(bent, normal)), vec2f(1e-3));
    let mirrored = fresnel(cosines, index);
    // As in a slab, which the bent ray crosses sooner.
    thickness *= select(cosines.x / cosines.y, 1.0, is_planar());
    var under = vec4f();
    if surface.has_behind != 0u {
        var seen = pixel_of(point + vec3f(bent.xy, select(bent.z, 0.0, is_planar())) * thickness.x);
        seen = select(seen, pixel, HAS_DEPTH && solid_z(seen, 0u) > point.z);
        under = textureSampleLevel(behind, maps_sampler, seen / shot().pixels, 0.0);
    }

    // Beer and Lambert's law. What is scattered comes back in the liquid's own colour.
    let color = to_power(own.rgb, 2.2);
    let tint = clamp(color, vec3f(1e-4), vec3f(1.0));
    // Light that grazes it goes round and round inside, so that even a drop has a coloured rim.
    let rim = 1.0 - cosines.x;
    let way = thickness.y + rim * rim;
    let through = pow(UNSCATTERED * tint, vec3f(way)) * (1.0 - mirrored);
    let haze = 1.0 - pow(UNSCATTERED, way);
    let lit = 0.9 + 0.4 * dot(normal, vec3f(-0.4, 0.8, 0.2)) + select(0.2, 1.2, is_planar()) * length(cross(ray, normal));
    let light = color * pow(tint, vec3f(min(0.4 * way, 2.0))) * (haze * lit * (1.0 - mirrored)) + sky(reflect(ray, normal), dot(turn, turn)) * mirrored;

    // Where nothing is known to lie behind, it is blended: so as to be right over black and white.
    let known = saturate(under.a);
    let shown = to_power(light + through * to_power(under.rgb, 2.2) * known, 1.0 / 2.2);
    let over_white = to_power(light + through, 1.0 / 2.2) - to_power(light, 1.0 / 2.2);
    let clear = dot(over_white, vec3f(0.5, 0.3, 0.2)) * (1.0 - known);
    let clip = shot().projection * vec4f(point, 1.0);
    return Shaded(vec4f(shown, 1.0 - clear) * (covered * saturate(own.a)), saturate(clip.z / clip.w));
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shade_pixel(position.xy).color;
}

@fragment
fn shade_at_depth(@builtin(position) position: vec4f) -> Shaded {
    return shade_pixel(position.xy);
}
