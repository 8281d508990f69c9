// The spectrum as a ring of bars: low notes at the bottom, and the two sides alike.
@group(0) @binding(0) var<uniform> resolution: vec2f;
@group(0) @binding(1) var<uniform> spectrum: array<vec4f, 16>;
@group(0) @binding(2) var<uniform> radius: f32; // In heights of the frame. @default 0.2 @range 0 1

const BARS = 64.0;

@fragment
fn halo(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = (uv - 0.5) * resolution / resolution.y;
    let around = atan2(abs(p.x), p.y) / radians(180);
    let bar = min(u32(around * BARS), 63u);
    let loud = spectrum[bar / 4][bar % 4];

    let along = length(p) - radius - 0.018;
    let across = (fract(around * BARS) - 0.5) / BARS * radians(180) * length(p);
    let height = 0.24 * pow(loud, 1.6) * (1 + around);
    let to_bar = length(vec2f(across, along - clamp(along, 0, height))) - 0.0028;
    let to_ring = abs(length(p) - radius) - 0.0014;
    let cover = saturate(0.5 - min(to_bar, to_ring) * resolution.y);

    let warm = mix(vec3f(1, 0.62, 0.25), vec3f(1, 0.25, 0.6), smoothstep(0.0, 0.35, around));
    let color = mix(warm, vec3f(0.3, 0.75, 1), smoothstep(0.35, 0.9, around));
    let disc = 0.85 * saturate(0.5 + (radius - length(p)) * resolution.y);
    return vec4f(color * (0.9 + 0.6 * loud) * cover, max(cover, disc));
}
