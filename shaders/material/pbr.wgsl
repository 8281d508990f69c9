// What a metallic-roughness surface reflects of one light, for unit vectors (Cook and Torrance).
// needs: lighting/cook_torrance
fn pbr_shade(n: vec3f, l: vec3f, v: vec3f, base_color: vec3f,
             metallic: f32, roughness: f32, light_color: vec3f) -> vec3f {
    let f0 = mix(vec3f(0.04), base_color, metallic);
    // The half vector's cosine with v is half the length of l + v.
    let reflected = fresnel_schlick(0.5 * length(l + v), f0);
    let diffuse = (1.0 - reflected) * (1.0 - metallic) * base_color / 3.14159265;
    return (diffuse + cook_torrance(n, l, v, f0, roughness)) * light_color * max(dot(n, l), 0.0);
}
