// Adds one part of an emitter to the running sums of those before it: first its slots with some
// kind of mark, and then those that are free. shares.wgsl reads them.

// See packed_survey in survey.c.
struct Part {
    marked_sums: u32, // the words of the ledger's sums for its first page
    used_sums: u32,
    known: u32, // pages
    slots: u32,
    line: u32,
}

@group(0) @binding(0) var<uniform> part: Part;
@group(0) @binding(1) var<storage, read> extras: array<u32>;
@group(0) @binding(2) var<storage, read_write> lines: array<vec4u>;

fn count(sums: u32) -> u32 {
    return extras[sums + part.known] - extras[sums];
}

@compute @workgroup_size(1)
fn survey() {
    lines[part.line] = lines[part.line - 1u] + vec4u(count(part.marked_sums), part.slots - count(part.used_sums), 0u, 0u);
}
