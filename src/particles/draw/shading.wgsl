// needs: particles/draw/shot
// The light that a billboard or a ribbon gives a pixel, whether a rasteriser or a tile asks. One of
// the depth parts, and the images that images.c writes, are joined with it.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // -1 to 1 along and across it, its view z, and its softness. For an image, the last is from 0 to
    // -1, as the next frame takes over.
    @location(1) place: vec4f,
    @location(2) @interpolate(flat) cell: vec4f, // the uv rectangle of its frame
    @location(3) @interpolate(flat) style: vec4u, // as style_of gives it; and the next frame's uv
}

// What a fragment needs of the look: flags, the image's slot and its layer; and the soft depth.
const ADDS = 1u;
const PREMULTIPLIED = 2u;
const BLENDS_FRAMES = 0x1000000u;
// Only a ribbon's own corners have these two.
const REPEATS = 0x2000000u;
const RIBBON = 0x4000000u;

fn has_blur() -> bool {
    return HAS_LENS && shot().blur > 0.0;
}

// A thin lens's circle of confusion, as a radius in view space at that depth.
fn blur_at(view_z: f32) -> f32 {
    return select(0.0, shot().blur * abs(view_z + shot().focus), HAS_LENS);
}

fn falloff(distance: f32, softness: f32) -> f32 {
    let t = saturate((1.0 - distance) / softness);
    return t * t * (3.0 - 2.0 * t);
}

fn dot_alpha(corner: Corner) -> f32 {
    return falloff(length(corner.place.xy), corner.place.w);
}

// The mean of a dot's brightness over its circle.
fn dot_mean(softness: f32) -> f32 {
    return 1.0 - softness + 0.3 * softness * softness;
}

// Half a texel in from the cell's edges, so that its neighbours do not bleed in.
fn place_in_cell(cell: vec4f, within: vec2f, size: vec2u) -> vec2f {
    let margin = min(0.5 / vec2f(size), cell.zw * 0.5);
    return cell.xy + clamp(within * cell.zw, margin, cell.zw - margin);
}

// Its alpha is not premultiplied. `slopes` are those of `within`.
fn texel_at(style: u32, cell: vec4f, within: vec2f, slopes: mat2x2f) -> vec4f {
    let scaled = mat2x2f(slopes[0] * cell.zw, slopes[1] * cell.zw);
    let texel = image_at((style >> 2u) & 63u, cell, within, scaled, (style >> 8u) & 0xffffu);
    return vec4f(texel.rgb / select(1.0, max(texel.a, 1e-6), (style & PREMULTIPLIED) != 0u), texel.a);
}

// Where a pixel reads an image, from the top left of its frame, and how much of that shows.
struct Reading {
    within: vec2f,
    slopes: mat2x2f,
    strength: f32,
}

// Out of focus, a quad has grown by the blur on each side. Coarser levels blur what is inside, its
// edges fade, and once it is mostly blur, it is round.
fn defocused(corner: Corner, sharp: Reading) -> Reading {
    let pixel = sqrt(sharp.slopes[0] * sharp.slopes[0] + sharp.slopes[1] * sharp.slopes[1]);
    let radius = blur_at(corner.place.z) * pixels_per_unit(shot().projection * vec4f(0.0, 0.0, corner.place.z, 1.0));
    let ribbon = vec2((corner.style.x & RIBBON) != 0u, false);
    let blur = select(min(2.0 * radius * pixel, vec2f(0.999)), vec2f(), ribbon);
    let own = 1.0 - blur;
    let body = max(own, blur);
    let edge = max(2.0 * min(own, blur), vec2f(1e-6));
    let square = select(falloff(abs(corner.place.x), edge.x), 1.0, ribbon.x) * falloff(abs(corner.place.y), edge.y);
    let rim = max(edge.x, edge.y);
    let disc = falloff(length(corner.place.xy), rim) * body.x * body.y / (0.7853982 * dot_mean(rim));
    let texel = min(max(pixel / body, select(0.5 * blur / own, radius * pixel, ribbon)), vec2f(1.0));
    return Reading(
        (sharp.within - 0.5) / body + 0.5,
        mat2x2f(texel.x, 0.0, 0.0, texel.y),
        mix(square, disc, smoothstep(0.4, 0.7, min(blur.x, blur.y))) * own.x * own.y / (body.x * body.y),
    );
}

// A corner's image: with `lit` as premultiplied light, and otherwise as a program sees it.
fn image_of(corner: Corner, style: u32, cell: vec4f, place: vec2f, slopes: mat2x2f, lit: bool) -> vec4f {
    var read = Reading(vec2f(select(place.x, fract(place.x), (corner.style.x & REPEATS) != 0u), place.y), slopes, 1.0);
    if has_blur() {
        read = defocused(corner, read);
    }
    if (style & BLENDS_FRAMES) != 0u || has_blur() {
        // A small particle reads coarser levels, whose texels reach further past the cell's edge.
        let margin = min(max(abs(read.slopes[0]), abs(read.slopes[1])), vec2f(1.0)) * select(0.5, 1.0, (style & BLENDS_FRAMES) != 0u);
        read.within = clamp(read.within, min(margin, vec2f(0.5)), max(1.0 - margin, vec2f(0.5)));
    }
    var sum = vec4f();
    var frame = cell;
    var weight = 1.0 + corner.place.w;
    for (var left = 1 + i32(corner.place.w < 0.0); left > 0; left--) {
        let texel = texel_at(style, frame, read.within, read.slopes);
        let share = (texel.a + select(1e-12, 0.0, lit)) * weight; // a clear texel keeps its colour
        sum += vec4f(select(texel.rgb, for_target(texel.rgb), lit), 1.0) * share;
        frame = vec4f(bitcast<vec2f>(corner.style.zw), cell.zw);
        weight = -corner.place.w;
    }
    return vec4f(sum.rgb * select(1.0 / sum.a, read.strength, lit), sum.a * read.strength);
}

fn within_frame(place: vec2f) -> vec2f {
    return place * vec2f(0.5, -0.5) + 0.5;
}

fn has_image(corner: Corner) -> bool {
    return HAS_IMAGES && corner.place.w <= 0.0;
}

// Premultiplied. `slopes` are those of its place within its frame.
fn shade_plainly(corner: Corner, style: vec2u, slopes: mat2x2f) -> vec4f {
    var color = corner.color * dot_alpha(corner);
    if has_image(corner) {
        color = corner.color * image_of(corner, style.x, corner.cell, within_frame(corner.place.xy), slopes, true);
    }
    return color * visibility(corner.clip.xy, corner.place.z, bitcast<f32>(style.y));
}

// Among blended particles, added light covers nothing.
fn among_blended(color: vec4f, style: u32) -> vec4f {
    return vec4f(color.rgb, select(color.a, 0.0, (style & ADDS) != 0u));
}

// Where all is added light, it covers as much as its brightest channel, which keeps the alpha
// premultiplied.
fn as_light(light: vec3f) -> vec4f {
    return vec4f(light, saturate(max(light.r, max(light.g, light.b))));
}
