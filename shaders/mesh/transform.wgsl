// A model matrix applied to a point, a direction, or a normal (which comes out of unit length).
fn mesh_transform_position(local: vec3f, model: mat4x4f) -> vec4f {
    return model * vec4f(local, 1.0);
}

fn mesh_transform_direction(local: vec3f, model: mat4x4f) -> vec3f {
    return (model * vec4f(local, 0.0)).xyz;
}

fn mesh_transform_normal(local: vec3f, model: mat4x4f) -> vec3f {
    // The inverse transpose is the cofactors over the determinant, of which only the sign matters.
    let x = model[0].xyz;
    let y = model[1].xyz;
    let z = model[2].xyz;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    return normalize(cofactors * local) * select(1.0, -1.0, dot(x, cofactors[0]) < 0.0);
}
