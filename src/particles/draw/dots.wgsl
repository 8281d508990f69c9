// needs: particles/draw/appearance
// Splats each particle, with the light that its billboard would have. The splatter's part and one
// of the depth parts are joined with it.

// The mean of the splatter's dot over its circle.
const SPLAT_MEAN = 0.508;

@compute @workgroup_size(256)
fn dots(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot >= shot.count {
        return;
    }
    let body = bodies[slot];
    if body.life <= 0.0 {
        return;
    }
    let particle = particle_of(slot, body);
    let clip = shot.projection * vec4f(particle.center, 1.0);
    if !(clip.z >= 0.0 && clip.z <= clip.w && particle.size > 0.0) {
        return;
    }
    let pixel = (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * shot.pixels;
    // A dot of the splatter's shape that spreads about as far.
    let shrink = sqrt(dot_mean(look.softness) / SPLAT_MEAN);
    let radius = particle.size * look.billboard_size * 0.5 * pixels_per_unit(clip) * shrink;
    let light = particle.color.rgb * visibility(pixel, particle.center.z);
    splat(pixel, radius, light, random_mix(particle.key));
}
