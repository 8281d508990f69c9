// needs: compute/item_index
// Empties the sums, four pixels an invocation, touching high words only where they are in use.
@group(0) @binding(0) var<storage, read_write> low: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> high: array<vec4u>;

@compute @workgroup_size(256)
fn empty(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= arrayLength(&low) {
        return;
    }
    let words = low[index];
    low[index] = vec4u();
    if ((words.x | words.y | words.z | words.w) & 1u) != 0u {
        high[index * 3u] = vec4u();
        high[index * 3u + 1u] = vec4u();
        high[index * 3u + 2u] = vec4u();
    }
}
