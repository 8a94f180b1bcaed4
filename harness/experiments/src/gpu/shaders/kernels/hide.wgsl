// Hides each game's fleet, one game to a thread. Every strategy then meets it.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < dispatch.games {
        var stream = key_at(id.x, FLEET);
        records[id.x].fleet = sample(&stream);
    }
}
