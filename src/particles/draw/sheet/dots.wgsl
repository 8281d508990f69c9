// needs: particles/draw/corners particles/draw/sheet/plan
// Splats each of one emitter's round dots straight from its slot, with the light that its billboard
// would have. The splatter's part is joined with it.

@group(0) @binding(10) var<storage, read_write> ledger: array<atomic<u32>>;

// The mean of the splatter's dot over its circle.
const SPLAT_MEAN = 0.508;

// In a crowd, a dot with no more light than this in all puts it in one pixel, which nobody can tell.
const FAINT = 0.04;

// In pixels. Larger dots are left to quads.
const LARGEST_RADIUS = 16.0;

fn shown_at(pixel: vec2f, view_z: f32) -> f32 {
    return visibility(pixel + plan.origin, view_z, look.soft_depth) * samples_passed(pixel + plan.origin, view_z);
}

fn splat_pixel(at: vec2f, light: vec3f, view_z: f32, rounding: f32) {
    let units = light * (shown_at(at, view_z) * splat_view.units) + rounding;
    if max(units.r, max(units.g, units.b)) >= 1.0 && all(at > vec2f()) && all(at < splat_view.size) {
        splat_add(u32(at.y) * splat_view.width + u32(at.x), units);
    }
}

// Pixel by pixel, in its billboard's own shape. `axes` are its radii on the screen.
fn splat_exactly(center: vec2f, axes: mat2x2f, softness: f32, light: vec3f, view_z: f32, noise: u32) {
    let reach = sqrt(axes[0] * axes[0] + axes[1] * axes[1]);
    let first = max(ceil(center - reach - 0.5), vec2f());
    let last = min(floor(center + reach - 0.5), splat_view.size - 1.0);
    let to_place = mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / determinant(axes));
    let rounding = f32(noise & 1023u) / 1024.0;
    for (var at = first; all(at <= last); at = select(vec2f(at.x + 1.0, at.y), vec2f(first.x, at.y + 1.0), at.x == last.x)) {
        let place = to_place * (at + 0.5 - center);
        var coverage = falloff(length(place), softness);
        if plans(MULTISAMPLED) {
            // Near its quad's edge, some of a pixel's samples lie outside.
            let across = abs(place.x + to_place[0].x * SAMPLES_X + to_place[1].x * SAMPLES_Y);
            let down = abs(place.y + to_place[0].y * SAMPLES_X + to_place[1].y * SAMPLES_Y);
            coverage *= dot(step(max(across, down), vec4f(1.0)), vec4f(0.25));
        }
        splat_pixel(at + 0.5, light * coverage, view_z, rounding);
    }
}

// The commonest dot, of the least radius, reaches the four nearest pixels and at most two more.
fn splat_least(center: vec2f, softness: f32, light: vec3f, view_z: f32, noise: u32) {
    let own = floor(center) + 0.5;
    let toward = select(vec2f(-1.0), vec2f(1.0), center >= own);
    let near = abs(center - own) < vec2f(LEAST_RADIUS - 1.0);
    let x = mat2x3f(0.0, 1.0, 0.0, 1.0, select(1.0, -1.0, near.x), select(-1.0, 0.0, near.y)) * toward.x;
    let y = mat2x3f(0.0, 0.0, 1.0, 1.0, select(-1.0, 0.0, near.x), select(1.0, -1.0, near.y)) * toward.y;
    splat_three(own.x + x[0], own.y + y[0], center, softness, light, view_z, noise);
    splat_three(own.x + x[1], own.y + y[1], center, softness, light, view_z, noise);
}

fn splat_three(x: vec3f, y: vec3f, center: vec2f, softness: f32, light: vec3f, view_z: f32, noise: u32) {
    let rounding = f32(noise & 1023u) / 1024.0;
    let distance = sqrt((x - center.x) * (x - center.x) + (y - center.y) * (y - center.y)) / LEAST_RADIUS;
    splat_pixel(vec2f(x.x, y.x), light * falloff(distance.x, softness), view_z, rounding);
    splat_pixel(vec2f(x.y, y.y), light * falloff(distance.y, softness), view_z, rounding);
    splat_pixel(vec2f(x.z, y.z), light * falloff(distance.z, softness), view_z, rounding);
}

@compute @workgroup_size(256)
fn dots(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= plan.items {
        return;
    }
    load_entry(ENTRY_ALONE);
    let slot = entry.seat.first_page * EMITTER_PAGE + index;
    let body = emitter_bodies[slot];
    if body.life <= 0.0 {
        return;
    }
    let seen = particle_of(slot, body);
    report_loop();
    let clip = shot().projection * vec4f(seen.center, 1.0);
    if !(clip.z >= 0.0 && clip.z <= clip.w && seen.size.x > 0.0) {
        return;
    }
    let center = pixel_of(clip);
    let own = seen.size.x * look.billboard_size * 0.5;
    let half = vec2f(0.5, -0.5) * splat_view.size;
    let to_pixels = mat2x2f(shot().projection[0].xy * half, shot().projection[1].xy * half);
    // By area, so that it keeps its light under a projection that stretches it.
    let radius = own * sqrt(abs(determinant(to_pixels))) / clip.w;
    // A dot of the splatter's shape that spreads about as far.
    let spread = radius * sqrt(dot_mean(look.softness) / SPLAT_MEAN);
    let light = max(seen.color.r, max(seen.color.g, seen.color.b)) * (3.14159265 * SPLAT_MEAN * spread * spread);
    if max(spread, 1.0) <= splat_view.one_pixel_radius && light <= FAINT {
        splat(center, spread, seen.color.rgb * shown_at(center, seen.center.z), random_mix(seen.key));
    } else if radius <= LARGEST_RADIUS {
        let round = dot_of(vec2f(own), 0.0, 0.0, pixels_per_unit(clip));
        let axes = to_pixels * (round.radius.x / clip.w);
        let color = seen.color.rgb * round.light;
        if all(abs(vec2f(length(axes[0]), length(axes[1])) - LEAST_RADIUS) < vec2f(1e-3)) && !plans(MULTISAMPLED) {
            splat_least(center, round.softness, color, seen.center.z, random_mix(seen.key));
        } else {
            splat_exactly(center, axes, round.softness, color, seen.center.z, random_mix(seen.key));
        }
    } else {
        atomicOr(&ledger[plan.bits + index / 32u], 1u << (index % 32u));
    }
}
