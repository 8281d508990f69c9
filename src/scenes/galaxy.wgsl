// needs: random/counter compute/splat/light particles/draw/palette
// Each star is one triangle, placed from its instance index alone. Stars run on ellipses, each
// turned a little further than the one inside it, and crowd into arms where the ellipses close up
// (Kalnajs's kinematic density waves, 1973).
struct Galaxy {
    view: vec4f, // width, height, pixels in the galaxy's radius, and in a star's
    camera: vec4f, // cosine and sine of the yaw, then of the pitch
    time: f32,
    twist: f32,
    light: f32,
    key: u32,
    palette: array<vec4f, 10>,
}

@group(0) @binding(0) var<uniform> u: Galaxy;

fn palette_line(index: u32) -> vec4f {
    return u.palette[index];
}

struct Star {
    position: vec3f,
    color: vec3f,
}

// Four numbers in (0, 1).
fn draw_four(key: u32, id: u32) -> vec4f {
    let a = random_keyed(key, id);
    let b = random_mix(a + 0x9e3779b9u);
    return (vec4f(vec4u(a >> 16u, a & 0xffffu, b >> 16u, b & 0xffffu)) + 0.5) / 65536.0;
}

fn turned(p: vec2f, by: vec2f) -> vec2f {
    return vec2f(p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x);
}

fn on_circle(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

fn star_at(index: u32) -> Star {
    let own = draw_four(u.key, index);
    let scatter = on_circle(own.x * 6.2831853) * sqrt(-2.0 * log(own.y)); // two normal numbers
    let kind = index % 16u;
    if index % 400u == 1u {
        let far = vec3f(own.x, own.y, own.z) * 6.0 - 3.0;
        return Star(far, mix(vec3f(0.7, 0.8, 1.0), vec3f(1.0, 0.8, 0.6), own.w) * (2.0 + 9.0 * pow(own.w, 12.0)));
    }
    if kind < 2u {
        let disc = turned(scatter, on_circle(u.time * 0.3)) * (0.008 + 0.12 * own.z);
        return Star(vec3f(disc.x, (own.w - 0.5) * 0.14 * exp(-5.0 * length(disc)), disc.y), vec3f(1.0, 0.72, 0.46) * 0.6);
    }

    // The young are born in clusters, which share an orbit.
    let young = kind >= 12u;
    let orbit = draw_four(u.key + 1u, select(index, (index / 16u) % 2500u, young));
    let radius = select(-0.2 * log(orbit.x * orbit.y), 0.16 + 0.95 * orbit.x * sqrt(orbit.y), young);
    let along = on_circle(orbit.z * 6.2831853 + u.time * 0.06 / (radius + 0.12));
    let ellipse = along * vec2f(radius, radius * (0.72 + 0.14 * radius));
    let spread = select(0.012 + 0.02 * radius, 0.003 + 0.03 * orbit.w * orbit.w, young);
    let disc = turned(ellipse, on_circle(u.twist * log(radius + 0.12) + u.time * 0.02)) + scatter * spread;

    // How far inside an arm it is, from 0 to 1; dust lies along each arm's inner edge.
    let phase = turned(along, along);
    let arm = 0.5 + 0.5 * dot(phase, vec2f(0.42, -0.91));
    let dust = smoothstep(0.86, 1.0, dot(phase, vec2f(-0.55, -0.83))) * smoothstep(0.05, 0.2, radius);
    var color = mix(vec3f(1.0, 0.7, 0.45), vec3f(0.36, 0.5, 1.0), smoothstep(0.08, 0.5, radius));
    color *= (0.5 + 0.6 * arm * arm) * (1.0 - dust * vec3f(0.75, 0.88, 0.96));
    if young {
        let glow = select(vec3f(0.4, 0.68, 1.0), vec3f(1.5, 0.3, 0.62), orbit.w < 0.22 && arm > 0.8);
        color = glow * (0.06 + 1.1 * arm * arm * arm * arm);
    }
    color *= 0.9 + select(3.2, 1.6, young) * radius + 12.0 * pow(own.z, 300.0);
    return Star(vec3f(disc.x, (own.w + own.z - 1.0) * spread * 1.5, disc.y), color * (1.0 - smoothstep(0.8, 1.6, radius)));
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) offset: vec2f, // in radii
    @location(1) @interpolate(flat) light: u32,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner {
    var star = star_at(index);
    if u.palette[1].x > 0.0 {
        star.color = recolored(star.color, 0.5);
    }
    let level = turned(star.position.xz, u.camera.xy);
    let upright = turned(vec2f(level.y, star.position.y), u.camera.zw * vec2f(1.0, -1.0));
    let nearness = 1.0 / max(1.0 - 0.22 * upright.x, 0.05);
    let centre = turned(vec2f(level.x, upright.y) * nearness, vec2f(0.97, 0.243)) * u.view.z;

    let side = f32(vertex) - 1.0;
    let offset = vec2f(side * 1.7320508, 2.0 - 3.0 * abs(side));
    let clip = (centre + offset * u.view.w) * 2.0 / u.view.xy;
    return Corner(vec4f(clip, 0.0, 1.0), offset, pack_light(star.color * u.light));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let coverage = max(1.0 - dot(corner.offset, corner.offset), 0.0);
    let light = saturate(unpack_light(corner.light) * coverage);
    return vec4f(light, max(light.r, max(light.g, light.b)));
}
