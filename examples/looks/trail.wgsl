// A unit is a CSS pixel. Most particles make the tail, and a few scatter as glitter.
struct Attributes { hue: f32 }

@group(1) @binding(0) var<uniform> palette: array<vec4f, 8>; // The colours that it passes through. @color
@group(1) @binding(1) var<uniform> thickness: f32; // At the pointer. @default 16 @range 0 100 @unit px
@group(1) @binding(2) var<uniform> linger: f32;    // How long the tail lasts. @default 0.6 @range 0.05 2 @unit s
@group(1) @binding(3) var<uniform> glitter: f32;   // The part that scatters. @default 0.15 @range 0 1
@group(1) @binding(4) var<uniform> wander: u32;    // With no pointer, it draws by itself. @toggle

fn wandering(at: f32) -> vec3f {
    return vec3f(230 * sin(2.2 * at), 100 * sin(4.4 * at + 0.4 * sin(at)), 0);
}

fn is_glitter() -> bool {
    return random_fixed(0) < glitter;
}

fn spawn() {
    var place = pointer.position - pointer.velocity * random() / 60; // along its last step
    var velocity = pointer.velocity;
    if !pointer.over {
        place = wandering(time);
        velocity = (wandering(time + 0.01) - place) * 100 * f32(wander);
    }
    // The slower it goes the fewer there are, and at rest there are none.
    if random() * 500 >= length(velocity) {
        kill();
    }
    attributes.hue = abs(2 * fract(0.6 * time) - 1);
    particle.position = place;
    particle.velocity = vec3f();
    particle.life = linger;
    if is_glitter() {
        particle.velocity = 0.12 * velocity + vec3f(random_direction().xy, 0) * random_between(20, 130);
        particle.life = linger * random_between(0.8, 2.6);
    }
}

fn update(dt: f32) {
    particle.velocity *= exp(-2.2 * dt);
    particle.velocity.y -= select(0.0, 45 * dt, is_glitter());
}

fn appear() {
    let left = saturate(1 - particle.age / particle.life);
    let flicker = 0.75 + 0.25 * sin(25 * particle.age + 6.28 * random_fixed(1));
    let speck = (0.15 + 0.3 * pow(random_fixed(2), 3.0)) * sqrt(left);
    particle.size *= thickness * select(left, speck, is_glitter());
    particle.color = vec4f(palette_at(attributes.hue), particle.color.a * select(0.6 * left, flicker, is_glitter()));
}
