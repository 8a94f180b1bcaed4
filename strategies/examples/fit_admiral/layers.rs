//! A network in the form that a fit needs, with the slopes of its scores.

use faer::{Col, Mat, Scale};
use gunnery_strategies::admiral_model::MOTIFS_A_CELL;

use crate::matrices::{add_product, rectify, silence};

/// What a network reads of one shortlist.
pub(crate) struct Inputs {
    pub(crate) game: Col<f32>,
    /// A column for each cell of the shortlist.
    pub(crate) cells: Mat<f32>,
    /// For each of those cells, if the network reads motifs.
    pub(crate) motifs: Vec<[u8; MOTIFS_A_CELL]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) features: usize,
    pub(crate) game: usize,
    pub(crate) motifs: usize,
    pub(crate) units: usize,
    pub(crate) deep: usize,
    pub(crate) is_gated: bool,
}

#[derive(Clone)]
pub(crate) struct Layers {
    pub(crate) shape: Shape,
    /// The first layer, the second and the output rows. A column here is a row of the network.
    pub(crate) weights: [Mat<f32>; 3],
}

/// What the layers made of some inputs.
pub(crate) struct Pass {
    pub(crate) inputs: Inputs,
    /// For each cell, the units of both layers and its features, and what each of those counts for.
    activity: Mat<f32>,
    output: Col<f32>,
    pub(crate) scores: Vec<f32>,
}

impl Layers {
    pub(crate) fn zeros(shape: Shape) -> Self {
        let Shape { features, game, motifs, units, deep, is_gated } = shape;
        let output = Mat::zeros(units + deep + features, if is_gated { game } else { 1 });
        Self {
            shape,
            weights: [Mat::zeros(units, features + game + motifs), Mat::zeros(deep, units + game), output],
        }
    }

    /// From weights in the order of a file.
    pub(crate) fn new(shape: Shape, weights: &[f32]) -> Option<Self> {
        let (mut layers, mut weights) = (Self::zeros(shape), weights.iter());
        for weight in
            layers.weights.iter_mut().flat_map(Mat::col_iter_mut).flat_map(|column| column.iter_mut())
        {
            *weight = *weights.next()?;
        }
        weights.next().is_none().then_some(layers)
    }

    pub(crate) fn flattened(&self) -> Vec<f32> {
        self.weights.iter().flat_map(Mat::col_iter).flat_map(|column| column.iter().copied()).collect()
    }

    fn gates(&self, inputs: &Inputs) -> Col<f32> {
        if self.shape.is_gated { inputs.game.clone() } else { Col::ones(1) }
    }

    pub(crate) fn forward(&self, inputs: Inputs) -> Pass {
        let (Shape { features, game, units, deep, .. }, [first, second, output]) =
            (self.shape, &self.weights);
        let biases =
            [first.subcols(features, game) * &inputs.game, second.subcols(units, game) * &inputs.game];
        let mut activity = Mat::zeros(output.nrows(), inputs.cells.ncols());
        let (mut near, rest) = activity.split_at_row_mut(units);
        let (mut far, mut straight) = rest.split_at_row_mut(deep);
        for cell in 0..inputs.cells.ncols() {
            near.as_mut().col_mut(cell).copy_from(&biases[0]);
            far.as_mut().col_mut(cell).copy_from(&biases[1]);
        }
        for (mut units, motifs) in near.as_mut().col_iter_mut().zip(&inputs.motifs) {
            motifs.iter().for_each(|&motif| units += first.col(features + game + usize::from(motif)));
        }
        add_product(near.as_mut(), first.subcols(0, features), inputs.cells.as_ref());
        rectify(near.as_mut());
        add_product(far.as_mut(), second.subcols(0, units), near.as_ref());
        rectify(far);
        straight.copy_from(&inputs.cells);
        let output = output * self.gates(&inputs);
        Pass { scores: (activity.transpose() * &output).iter().copied().collect(), inputs, activity, output }
    }

    /// Adds the slope of a weighted sum of some cells' scores.
    pub(crate) fn backward(&self, pass: &Pass, pulls: &[(usize, f32)], slopes: &mut [Mat<f32>; 3]) {
        let (Shape { features, game, units, deep, .. }, [first, second, output]) = (self.shape, slopes);
        let Pass { inputs, .. } = pass;
        let activity = Mat::from_fn(output.nrows(), pulls.len(), |row, at| pass.activity[(row, pulls[at].0)]);
        let pull: Col<f32> = pulls.iter().map(|&(_, pull)| pull).collect();
        add_product(output.as_mut(), (&activity * &pull).as_mat(), self.gates(inputs).transpose().as_mat());

        let mut back = pass.output.subrows(0, units + deep) * pull.transpose();
        let (mut near, mut far) = back.split_at_row_mut(units);
        silence(far.as_mut(), activity.subrows(units, deep));
        add_product(near.as_mut(), self.weights[1].subcols(0, units).transpose(), far.as_ref());
        silence(near.as_mut(), activity.subrows(0, units));

        let games = Mat::from_fn(pulls.len(), game, |_, feature| inputs.game[feature]);
        add_product(second.subcols_mut(0, units), far.as_ref(), activity.subrows(0, units).transpose());
        add_product(second.subcols_mut(units, game), far.as_ref(), games.as_ref());
        add_product(
            first.subcols_mut(0, features),
            near.as_ref(),
            activity.subrows(units + deep, features).transpose(),
        );
        add_product(first.subcols_mut(features, game), near.as_ref(), games.as_ref());
        for (back, &(cell, _)) in near.as_ref().col_iter().zip(pulls) {
            for &motif in inputs.motifs.get(cell).into_iter().flatten() {
                let mut row = first.col_mut(features + game + usize::from(motif));
                row += back;
            }
        }
    }

    /// Moves a share of the way to another network.
    pub(crate) fn approach(&mut self, other: &Self, share: f32) {
        for (own, other) in self.weights.iter_mut().zip(&other.weights) {
            *own += Scale(share) * (other - &*own);
        }
    }
}
