// needs: backdrop/layers
fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

// The background, with three slow pools of the palette's light along the diagonal.
fn ground_at(uv: vec2f) -> vec4f {
    var color = look.background;
    for (var i = 0.0; i < 3.0; i += 1.0) {
        let sway = sin(backdrop.time * vec2f(0.05, 0.037) + vec2f(2.1, 4.4) * i + 1.0);
        let offset = uv - (0.08 + 0.42 * i) - 0.16 * sway;
        let pool = backdrop_palette(0.1 + 0.4 * i);
        let strength = 0.11 * look.glow * pool.a * exp(-6.0 * dot(offset, offset));
        color = mix(color, vec4f(pool.rgb, 1.0), strength);
    }
    return color;
}

fn lit(ink: vec4f, soft: vec4f, ground: vec4f) -> vec4f {
    // Where ink is already broad, it has no need to glow.
    let bloom = soft * look.bloom * (1.0 - soft.a) * (1.0 - soft.a) * (1.0 - 0.6 * backdrop.light);
    return over(ink, over(bloom, ground));
}

// The direction out of a rounded pane, and the distance outside it.
fn outside(point: vec2f, index: u32) -> vec3f {
    let pane = look.panes[index];
    let half = 0.5 * pane.zw;
    let radius = min(look.radii[index / 4u][index % 4u], min(half.x, half.y));
    let offset = point - pane.xy - half;
    let q = abs(offset) - half + radius;
    let outward = normalize(max(q + 16.0, vec2f(1e-3))) * sign(offset);
    return vec3f(outward, length(max(q, vec2f())) + min(max(q.x, q.y), 0.0) - radius);
}

fn glass_at(point: vec2f, edge: vec3f, ground: vec4f) -> vec4f {
    let ripple = sin(point.yx * 0.017 + backdrop.time * vec2f(0.5, 0.37) + sin(point * 0.011));
    let bevel = exp(min(edge.z, 0.0) / 10.0);
    let soft = blurred_at((point + look.distortion * (ripple - 2.0 * bevel * edge.xy)) / backdrop.size);
    let milk = vec4f(mix(look.background.rgb + 0.17, vec3f(1.0), backdrop.light), 1.0);
    let tinted = mix(lit(soft, soft, ground), milk, look.tint * (1.0 + 0.6 * backdrop.light * (1.0 - look.tint)));
    // The rim catches a light at the top left, and less of it at the opposite corner.
    let facing = dot(edge.xy, vec2f(-0.6, -0.8));
    let shine = 0.14 + 0.24 * facing * facing + 0.1 * facing + 0.6 * backdrop.light;
    let rim = saturate((edge.z + 1.2) / backdrop.pixel + 0.5) + 0.12 * bevel;
    return mix(tinted, vec4f(1.0), saturate(shine * rim));
}

@fragment
fn composite(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let ground = ground_at(uv);
    let soft = blurred_at(uv);
    var color = lit(layers_at(uv), soft, ground);
    if look.aberration > 0.0 {
        let shift = (2.0 * uv - 1.0) * look.aberration / backdrop.size;
        color.r = lit(layers_at(uv - shift), soft, ground).r;
        color.b = lit(layers_at(uv + shift), soft, ground).b;
    }

    let point = uv * backdrop.size;
    for (var i = 0u; i < look.pane_count; i++) {
        let edge = outside(point, i);
        if edge.z < 48.0 {
            let shadow = 1.0 - smoothstep(-24.0, 36.0, outside(point - vec2f(0.0, 8.0), i).z);
            color = over(vec4f(0.0, 0.0, 0.1, 1.0) * shadow * (0.3 - 0.19 * backdrop.light), color);
        }
        let cover = saturate(0.5 - edge.z / backdrop.pixel);
        if cover > 0.0 {
            color = mix(color, glass_at(point, edge, ground), cover);
        }
    }

    // Dither of under half a level, by Roberts's R2 sequence, hides banding and leaves flat colours.
    let dither = (fract(dot(position.xy, vec2f(0.7548777, 0.5698403))) - 0.5) * 0.0038;
    var rgb = saturate(color.rgb + dither * color.a);
    if look.linear != 0u {
        rgb = select(pow((rgb + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb < vec3f(0.04045));
    }
    return vec4f(rgb, color.a);
}
