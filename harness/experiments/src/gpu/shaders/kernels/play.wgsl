// Plays one strategy, one game to a thread. `shoot` is given the view and a stream, and never the referee.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < dispatch.games {
        var referee = new_referee(records[id.x].fleet);
        var view = new_view();
        var stream = key_at(id.x, SHOTS);
        var shots = 0u;
        while (referee.unhit > 0u) & !referee.has_fault {
            let cell = shoot(view, &stream);
            hear(&view, cell, fire(&referee, cell));
            shots++;
        }
        records[id.x].shots[STRATEGY] = select(shots, 0u, referee.has_fault);
    }
}
