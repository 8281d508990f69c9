// needs: particles/draw/sheet/plan
// A mark is a billboard or a ribbon's segment on the screen: two triangles, and all that shades them.
// Their buffer has a line for each one's head; then four for each one's shape; then two for its image.
//
// A head has the first and the last pixel of its box, in halves of a word; its kind; and where its
// pairs start among those of its workgroup.

const NO_MARK = 0u;
const SMALL = 1u;
const LARGE = 2u;

// No pixel of a small additive mark is brighter, so that a tile's sums cannot wrap.
const BRIGHTEST = 2000.0;

fn shape_line(index: u32) -> u32 {
    return plan.room + 4u * index;
}

fn image_line(index: u32) -> u32 {
    return 5u * plan.room + 2u * index;
}

fn box_of(head: vec4u) -> vec4u {
    return vec4u(head.x, head.x >> 16u, head.y, head.y >> 16u) & vec4u(0xffffu);
}

fn cross_of(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}
