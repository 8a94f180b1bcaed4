use crate::{Fleet, Place, Rules};

/// Many fleets of one rule set, packed closely. It is not part of the supported interface.
#[derive(Clone, Debug)]
pub struct PackedFleets {
    ships: usize,
    places: Vec<Place>,
}

impl PackedFleets {
    /// No fleets yet.
    pub fn new(rules: &Rules) -> Self {
        Self { ships: rules.ships().len(), places: Vec::new() }
    }

    /// Removes every fleet.
    pub fn clear(&mut self) {
        self.places.clear();
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Adds a fleet of these rules.
    #[inline]
    pub fn push(&mut self, fleet: &Fleet) {
        self.places.extend_from_slice(fleet.places());
    }

    /// The places of the fleet at this position.
    #[inline]
    pub fn get(&self, index: usize) -> &[Place] {
        &self.places[index * self.ships..][..self.ships]
    }

    /// The places of each fleet.
    #[inline]
    pub fn places(&self) -> std::slice::ChunksExact<'_, Place> {
        self.places.chunks_exact(self.ships)
    }

    /// The places of all the fleets, one after another.
    #[inline]
    pub fn flat(&self) -> &[Place] {
        &self.places
    }

    /// Each fleet.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Fleet> {
        self.places().map(|places| Fleet::trusted(places.iter().copied()))
    }

    /// Room for exactly this many fleets, which the caller must fill with legal ones.
    pub(crate) fn overwrite(&mut self, fleets: usize) -> &mut [Place] {
        self.places.resize(fleets * self.ships, Place::BLANK);
        &mut self.places
    }
}
