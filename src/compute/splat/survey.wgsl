// needs: compute/splat/view
// Finds where each band of rows has light, so that the draw can leave out the rest.
@group(3) @binding(1) var<storage> splat_low: array<u32>;
@group(0) @binding(0) var<storage, read_write> spans: array<vec2u, SPLAT_BANDS>;

var<workgroup> first: atomic<u32>;
var<workgroup> end: atomic<u32>;

@compute @workgroup_size(256)
fn survey(@builtin(workgroup_id) band: vec3u, @builtin(local_invocation_index) lane: u32) {
    let width = splat_view.width;
    if lane == 0u {
        atomicStore(&first, width);
        atomicStore(&end, 0u);
    }
    workgroupBarrier();
    for (var x = lane; x < width; x += 256u) {
        var light = 0u;
        for (var y = splat_band_start(band.x); y < splat_band_start(band.x + 1u); y++) {
            light |= splat_low[y * width + x];
        }
        if light != 0u {
            atomicMin(&first, x);
            atomicMax(&end, x + 1u);
        }
    }
    workgroupBarrier();
    if lane == 0u {
        spans[band.x] = vec2u(min(atomicLoad(&first), atomicLoad(&end)), atomicLoad(&end));
    }
}
