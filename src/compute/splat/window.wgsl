// needs: compute/splat/deposit
// A workgroup whose dots lie close together sums them in a window of its own memory, and then adds
// to each pixel once. A word of the window is laid out as a low word, and carries in the same way.
const SPLAT_THREADS = 256u;
// It fits in 8 KiB. With more, an H100 runs fewer workgroups at once, which costs far more than the
// strays do. An odd width keeps a column's words in different memory banks.
const SPLAT_WINDOW = vec2u(55u, 36u);
const SPLAT_WINDOW_WORDS = SPLAT_WINDOW.x * SPLAT_WINDOW.y;
const SPLAT_SAMPLES = 16u; // a thread for each pair of them

var<workgroup> splat_window: array<atomic<u32>, SPLAT_WINDOW_WORDS>;
var<workgroup> splat_samples: array<u32, SPLAT_SAMPLES>; // 16 bits each of x and y
var<workgroup> splat_distances: array<atomic<u32>, SPLAT_SAMPLES>;
var<workgroup> splat_nearest: atomic<u32>; // a distance, above its sample's index
var<private> splat_window_corner: vec2u; // it may wrap below 0

fn splat_sample(index: u32) -> vec2i {
    let word = splat_samples[index];
    return vec2i(vec2u(word & 0xffffu, word >> 16u));
}

// The sample that is nearest to the others. Distances are capped, so that strays have no say.
fn splat_middle(thread: u32, position: vec2f) -> vec2i {
    let own = thread / SPLAT_SAMPLES;
    let other = thread % SPLAT_SAMPLES;
    if other == 0u {
        let pixel = min(vec2u(max(position, vec2f())), vec2u(0xffffu));
        splat_samples[own] = pixel.x | (pixel.y << 16u);
        atomicStore(&splat_distances[own], 0u);
    }
    if thread == 0u {
        atomicStore(&splat_nearest, 0xffffffffu);
    }
    workgroupBarrier();
    let apart = vec2u(abs(splat_sample(own) - splat_sample(other))) * SPLAT_WINDOW.yx;
    let distance = min(max(apart.x, apart.y), SPLAT_WINDOW_WORDS * 3u / 4u);
    atomicAdd(&splat_distances[other], distance * distance);
    workgroupBarrier();
    if thread < SPLAT_SAMPLES {
        atomicMin(&splat_nearest, atomicLoad(&splat_distances[thread]) * SPLAT_SAMPLES + thread);
    }
    workgroupBarrier();
    return splat_sample(atomicLoad(&splat_nearest) % SPLAT_SAMPLES);
}

fn splat_window_open(thread: u32, position: vec2f) {
    for (var word = thread; word < SPLAT_WINDOW_WORDS; word += SPLAT_THREADS) {
        atomicStore(&splat_window[word], 0u);
    }
    splat_window_corner = vec2u(splat_middle(thread, position)) - SPLAT_WINDOW / 2u;
}

fn splat_in_window(position: vec2f, radius: f32, light: vec3f, noise: u32) {
    let point = splat_point(position, radius, light, noise);
    if any(point.at >= vec2u(splat_view.size)) {
        return;
    }
    let pixel = point.at.y * splat_view.width + point.at.x;
    let word = splat_word(point.units);
    let inside = point.at - splat_window_corner;
    var before: u32;
    if all(inside < SPLAT_WINDOW) {
        before = atomicAdd(&splat_window[inside.y * SPLAT_WINDOW.x + inside.x], word);
    } else {
        before = atomicAdd(&splat_low[pixel], word);
    }
    splat_carry(pixel, before, point.units);
}

fn splat_window_close(thread: u32) {
    workgroupBarrier();
    for (var word = thread; word < SPLAT_WINDOW_WORDS; word += SPLAT_THREADS) {
        let sums = atomicLoad(&splat_window[word]);
        if sums != 0u {
            let at = splat_window_corner + vec2u(word % SPLAT_WINDOW.x, word / SPLAT_WINDOW.x);
            splat_add(at.y * splat_view.width + at.x, vec3f(splat_fields(sums)));
        }
    }
}
