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

// Pixel by pixel, in its billboard's own shape. `axes` are its radii on the screen.
fn splat_exactly(center: vec2f, axes: mat2x2f, softness: f32, light: vec3f, view_z: f32, noise: u32) {
    let reach = sqrt(axes[0] * axes[0] + axes[1] * axes[1]);
    let first = max(ceil(center - reach - 0.5), vec2f());
    let last = min(floor(center + reach - 0.5), splat_view.size - 1.0);
    let to_place = mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / determinant(axes));
    let rounding = f32(noise & 1023u) / 1024.0;
    for (var at = first; all(at <= last); at = select(vec2f(at.x + 1.0, at.y), vec2f(first.x, at.y + 1.0), at.x == last.x)) {
        let place = to_place * (at + 0.5 - center);
        var coverage = falloff(length(place), softness) * shown_at(at + 0.5, view_z);
        if plans(MULTISAMPLED) {
            // Near its quad's edge, some of a pixel's samples lie outside.
            let across = abs(place.x + to_place[0].x * SAMPLES_X + to_place[1].x * SAMPLES_Y);
            let down = abs(place.y + to_place[0].y * SAMPLES_X + to_place[1].y * SAMPLES_Y);
            coverage *= dot(step(max(across, down), vec4f(1.0)), vec4f(0.25));
        }
        splat_add_light(u32(at.y) * splat_view.width + u32(at.x), light * coverage, rounding);
    }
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
        splat_exactly(center, axes, round.softness, seen.color.rgb * round.light, seen.center.z, random_mix(seen.key));
    } else {
        atomicOr(&ledger[plan.bits + index / 32u], 1u << (index % 32u));
    }
}
