// A spiral galaxy in the xy plane, whose middle can sink into a tunnel along -z.
struct Attributes { out: f32, angle: f32, drift: vec3f }

@group(1) @binding(0) var<uniform> sink: f32;   // 0 is flat. @range 0 1
@group(1) @binding(1) var<uniform> turn: f32;   // How far it has turned. @unit radians
@group(1) @binding(2) var<uniform> core: vec3f; // @color @default #ffb060
@group(1) @binding(3) var<uniform> rim: vec3f;  // @color @default #4070ff

fn spawn() {
    let out = pow(random(), 1.4);
    let arm = floor(3 * random()) * radians(120);
    let stray = (random() - random()) * (0.35 + 1.6 * pow(random(), 3.0));
    attributes.out = out;
    attributes.angle = arm + stray - 3.4 * log(out + 0.06);
    let place = vec3f(cos(attributes.angle), sin(attributes.angle), 0) * (0.25 + out) * 2.6;
    attributes.drift = 0.05 * curl3(place) + random_direction() * random() * (0.04 + 0.4 * exp(-7 * out));
    particle.size *= 1 + 3 * pow(random(), 60.0);
}

fn appear() {
    let out = attributes.out;
    let angle = attributes.angle + turn + 7 * sink * exp(-7 * out);
    let depth = 34 * sink * exp(-7 * out);
    let radius = 7 * out + 0.9 * sink * (1 - out);
    particle.position = vec3f(radius * cos(angle), radius * sin(angle), -depth) + attributes.drift * (1 - 0.6 * sink);
    let tint = mix(core, rim, smoothstep(0.0, 0.45, out + 0.2 * (random_fixed(0) - 0.5)));
    particle.color = vec4f(tint, 1 - smoothstep(0.7, 1.0, out));
    // A few are large and faint, as a haze between the stars.
    if particle.id % 64 == 0 {
        particle.size = 0.7 * (0.3 + out);
        particle.color.a *= 0.03 * (1 - 0.7 * sink);
    }
}
