// Counts the games of strategy `group.y`. A workgroup counts in its own memory first, so that few threads contend.

var<workgroup> own: Tally;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let strategy = group.y;
    // Not every driver clears this memory when it is asked to.
    for (var bin = thread; bin <= 2u * AREA; bin += WORKGROUP) {
        atomicStore(&own.by_shots[min(bin, AREA)], 0u);
        atomicStore(&own.by_difference[bin], 0u);
    }
    workgroupBarrier();

    let end = min((group.x + 1u) * TALLIED_AT_ONCE, dispatch.games);
    for (var game = group.x * TALLIED_AT_ONCE + thread; game < end; game += WORKGROUP) {
        let shots = records[game].shots[strategy];
        atomicAdd(&own.by_shots[shots], 1u);
        if strategy > 0u {
            atomicAdd(&own.by_difference[shots + AREA - records[game].shots[0]], 1u);
        }
    }
    workgroupBarrier();

    for (var bin = thread; bin <= AREA; bin += WORKGROUP) {
        let games = atomicLoad(&own.by_shots[bin]);
        if games > 0u {
            atomicAdd(&tallies[strategy].by_shots[bin], games);
        }
    }
    for (var bin = thread; bin <= 2u * AREA; bin += WORKGROUP) {
        let games = atomicLoad(&own.by_difference[bin]);
        if games > 0u {
            atomicAdd(&tallies[strategy].by_difference[bin], games);
        }
    }
}
