struct Backdrop {
    time: f32,
    step_fraction: f32,
    pointer: vec2f,
    pointer_velocity: vec2f,
    click: vec2f,
    click_age: f32,
    light: f32,
    size: vec2f,
    pixel: f32,
    speed: f32,
    max_distance: f32,
    dot_size: f32,
    line_width: f32,
    levels: f32,
    pointer_radius: f32,
    click_radius: f32,
    count: u32,
    seed: u32,
    color_count: u32,
    lead: f32,
    colors: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> backdrop: Backdrop;

fn backdrop_palette(place: f32) -> vec4f {
    let along = saturate(place) * f32(backdrop.color_count - 1u);
    let index = u32(along);
    return mix(backdrop.colors[index], backdrop.colors[min(index + 1u, 7u)], fract(along));
}
