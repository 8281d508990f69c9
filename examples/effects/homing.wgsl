// Sparks that are thrown wide, turn toward a goal, and burst on it.
struct Attributes { agility: f32 }

@group(1) @binding(0) var<uniform> goal: vec3f; // Where they head, in the world. @default 3 1.2 0
@group(1) @binding(1) var<uniform> turn: f32;   // How sharply they steer. @default 4 @range 0 20
@group(1) @binding(2) var<uniform> cruise: f32; // The speed that they settle at. @default 6 @range 0 30

fn spawn() {
    attributes.agility = random_between(0.5, 1.5);
}

fn update(dt: f32) {
    let aim = select(instance.from_world * vec4f(goal, 1), pointer.position, pointer.over);
    let way = aim - particle.position;
    let keen = turn * attributes.agility * particle.age * particle.age;
    particle.velocity = mix(particle.velocity, normalize(way) * cruise, 1 - exp(-keen * dt));
    if length(way) < 0.15 + cruise * dt {
        raise(0);
        kill();
    }
}
