/// What was put right for a player that is asked again after an illegal reply, and does not lose by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corrections {
    /// The replies that named no legal shot.
    pub illegal_replies: u64,
    /// The shots that were fired at random for it, once it had run out of tries.
    pub random_shots: u64,
}

impl Corrections {
    /// Adds more to a total. `None` stands for a player that is never corrected.
    pub fn add_to(total: &mut Option<Self>, more: Option<Self>) {
        if let Some(more) = more {
            let total = total.get_or_insert_default();
            total.illegal_replies += more.illegal_replies;
            total.random_shots += more.random_shots;
        }
    }
}
