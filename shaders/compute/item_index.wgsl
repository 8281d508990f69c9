// The item that an invocation works on, from its global_invocation_id, in a dispatch by count.
fn item_index(id: vec3u) -> u32 {
    return id.x + id.y * 61440u;
}
