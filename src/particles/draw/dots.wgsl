// needs: particles/draw/appearance
// Splats each particle, with the light that its billboard would have. The splatter's part, the
// table of one emitter and one of the depth parts are joined with it.

// The mean of the splatter's dot over its circle.
const SPLAT_MEAN = 0.508;

@compute @workgroup_size(256)
fn dots(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) >= emitter_work().items {
        return;
    }
    load_entry(ENTRY_ALONE);
    let slot = entry.seat.first_page * EMITTER_PAGE + item_index(id);
    let body = emitter_bodies[slot];
    if body.life <= 0.0 {
        return;
    }
    let particle = particle_of(slot, body);
    report_loop();
    let clip = shot().projection * vec4f(particle.center, 1.0);
    if !(clip.z >= 0.0 && clip.z <= clip.w && particle.size.x > 0.0) {
        return;
    }
    let pixel = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * shot().pixels;
    // A dot of the splatter's shape that spreads about as far.
    let shrink = sqrt(dot_mean(look.softness) / SPLAT_MEAN);
    // By area, so that it keeps its light under a projection that stretches it.
    let area = determinant(mat2x2f(shot().projection[0].xy, shot().projection[1].xy));
    let scale = sqrt(abs(area) * shot().pixels.x * shot().pixels.y) * 0.5 / clip.w;
    let radius = particle.size.x * look.billboard_size * 0.5 * scale * shrink;
    let light = particle.color.rgb * visibility(pixel, particle.center.z, look.soft_depth);
    splat(pixel, radius, light, random_mix(particle.key));
}
