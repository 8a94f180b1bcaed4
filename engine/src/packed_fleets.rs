use crate::{Bounds, Fleet, Place, Rules};

/// Many fleets of one rule set, packed closely. It is not part of the supported interface.
#[derive(Clone, Debug)]
pub struct PackedFleets {
    ships: usize,
    has_shapes: bool,
    /// The box round each ship of each fleet. Lines need no more, and so take a quarter of the memory.
    bounds: Vec<Bounds>,
    /// The same ships in full, if the rules have shapes.
    shaped: Vec<Place>,
}

impl PackedFleets {
    /// No fleets yet.
    pub fn new(rules: &Rules) -> Self {
        Self {
            ships: rules.ships().len(),
            has_shapes: rules.has_shapes(),
            bounds: Vec::new(),
            shaped: Vec::new(),
        }
    }

    /// Removes every fleet.
    pub fn clear(&mut self) {
        self.bounds.clear();
        self.shaped.clear();
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Adds a fleet of these rules.
    #[inline]
    pub fn push(&mut self, fleet: &Fleet) {
        self.extend(fleet.places());
    }

    /// Adds the places of some whole, legal fleets.
    #[inline]
    pub(crate) fn extend(&mut self, places: &[Place]) {
        self.bounds.extend(places.iter().map(|place| place.bounds()));
        if self.has_shapes {
            self.shaped.extend_from_slice(places);
        }
    }

    /// The places of the fleet at this position.
    #[inline]
    pub fn get(&self, index: usize) -> impl ExactSizeIterator<Item = Place> + Clone {
        let ships = index * self.ships..(index + 1) * self.ships;
        let place = |(ship, &bounds)| if self.has_shapes { self.shaped[ship] } else { Place::line(bounds) };
        ships.clone().zip(&self.bounds[ships]).map(place)
    }

    /// The fleet at this position.
    #[inline]
    pub fn fleet(&self, index: usize) -> Fleet {
        Fleet::trusted(self.get(index))
    }

    /// The boxes round the ships of all the fleets, one after another.
    #[inline]
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// Each fleet.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Fleet> + Clone {
        (0..self.bounds.len() / self.ships).map(|index| self.fleet(index))
    }

    /// Room for exactly this many fleets of lines, which the caller must fill with legal ones.
    pub(crate) fn overwrite(&mut self, fleets: usize) -> &mut [Bounds] {
        self.bounds.resize(fleets * self.ships, Bounds::BLANK);
        &mut self.bounds
    }
}
