// needs: backdrop/gpu/shared
// The particles, sorted into a grid. A row's cells are side by side, so any run of them is one
// range of sites. `starts` has one more number than cells for each row.
struct Site {
    position: vec2f,
    id: u32,
}

@group(0) @binding(2) var<uniform> cells: vec2i;
@group(0) @binding(3) var<storage, read_write> starts: array<u32>;
@group(0) @binding(4) var<storage, read_write> sites: array<Site>;

fn cell_of(point: vec2f) -> vec2i {
    return vec2i(clamp(point * (vec2f(cells) / backdrop.size), vec2f(), vec2f(cells - 1)));
}

fn slot_of(cell: vec2i) -> i32 {
    return cell.y * (cells.x + 1) + cell.x;
}
