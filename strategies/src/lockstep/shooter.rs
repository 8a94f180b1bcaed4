use super::{grid::Grid, referee::Volley};

/// A shooter for each lane. It is handed the untried cells and the answers, and never the referee.
pub(super) trait LaneShooter<B> {
    /// Forgets the last game in some lanes.
    fn restart(&mut self, lanes: B);

    /// The cells to pick among in some lanes. Those that it takes out are not ready to fire, and are asked again.
    fn choose<'a>(&'a mut self, untried: &'a Grid<B>, lanes: &mut B) -> &'a Grid<B>;

    fn hear(&mut self, volley: &Volley<'_, B>);
}
