// The microfacet specular BRDF for unit vectors, before the factor n·l (Cook and Torrance).
// needs: lighting/fresnel_schlick lighting/ggx_d lighting/smith_g
fn cook_torrance(n: vec3f, l: vec3f, v: vec3f, f0: vec3f, roughness: f32) -> vec3f {
    let h = (l + v) / max(length(l + v), 1e-10);
    let facets = ggx_d(n, h, roughness) * smith_g(n, v, l, roughness);
    return fresnel_schlick(dot(h, v), f0) * facets / max(4.0 * dot(n, l) * dot(n, v), 1e-6);
}
