// Each cell of the density grid is a quad, shaded as a cubic B-spline of the 4 x 4 nodes round it.
struct Cell {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) row0: vec4f,
    @location(2) @interpolate(flat) row1: vec4f,
    @location(3) @interpolate(flat) row2: vec4f,
    @location(4) @interpolate(flat) row3: vec4f,
}

const RADIUS = 120.0;

// Density against that of an even spread, scaled so that any count fills the range from 0 to 1.
fn height(wanted: vec2i) -> f32 {
    let last = BACKDROP_DENSITY_NODES - 1;
    let node = clamp(wanted, vec2i(0), last);
    let point = vec2f(node) / vec2f(last) * backdrop.size;
    // The share of the kernel that is on the canvas; tanh stands in for erf.
    let inside = 0.5 * (tanh(min(1.2 * point / RADIUS, vec2f(9.0))) +
                        tanh(min(1.2 * (backdrop.size - point) / RADIUS, vec2f(9.0))));
    let even = max(f32(backdrop.count), 1.0) / (backdrop.size.x * backdrop.size.y) *
               3.1416 * RADIUS * RADIUS * inside.x * inside.y;
    let density = backdrop_density[node.y * (last.x + 1) + node.x];
    return 0.5 + 0.56 * (sqrt(density + 0.2) - sqrt(even + 0.1));
}

fn heights(node: vec2i) -> vec4f {
    return vec4f(height(node - vec2i(1, 0)), height(node), height(node + vec2i(1, 0)),
                 height(node + vec2i(2, 0)));
}

@vertex
fn cell_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Cell {
    let cells = BACKDROP_DENSITY_NODES - 1;
    let node = vec2i(i32(index) % cells.x, i32(index) / cells.x);
    let place = backdrop_corner(vertex) * 0.5 + 0.5;
    return Cell(backdrop_clip((vec2f(node) + place) / vec2f(cells) * backdrop.size), place,
                heights(node - vec2i(0, 1)), heights(node), heights(node + vec2i(0, 1)),
                heights(node + vec2i(0, 2)));
}

fn spline(t: f32) -> vec4f {
    let u = vec2f(t, 1.0 - t);
    return vec4f(u * u * u, (3.0 * u - 6.0) * u * u + 4.0).yzwx / 6.0;
}

@fragment
fn cell_fragment(cell: Cell) -> @location(0) vec4f {
    let rows = mat4x4f(cell.row0, cell.row1, cell.row2, cell.row3);
    let elevation = dot(spline(cell.place.x), rows * spline(cell.place.y));
    let level = elevation * backdrop.levels - 0.5;
    let slope = max(length(vec2f(dpdx(level), dpdy(level))) / backdrop.pixel, 1e-6);

    // Three fine lines lie between each two main ones.
    let main = clamp(round(level), 0.0, backdrop.levels - 1.0);
    let line = backdrop_stroke((level - main) / slope, 1.3 * backdrop.line_width);
    let fine = backdrop_stroke((level - round(4.0 * level) / 4.0) / slope, 0.7 * backdrop.line_width) *
               (1.0 - smoothstep(0.03, 0.08, slope * backdrop.pixel));
    // Each terrace is brightest at its lip.
    let terrace = select(0.0, exp(-2.5 * (level - min(floor(level), backdrop.levels - 1.0))), level > 0.0);
    let ground = saturate(elevation) * (0.04 + 0.1 * terrace);
    let opacity = max(line * (0.55 + 0.35 * saturate(elevation)), 0.26 * fine);
    return backdrop_ink(backdrop_palette(elevation), mix(ground, 1.0, opacity));
}
