//! Which outputs depend on which inputs, and on the view.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::layout::Table;
use crate::{MAX_STREAMS, SignatureKind};

/// A set of the packed scalars of one signature and stream. Scalar `4 * row + column` is the bit of that number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScalarSet(pub u128);

impl ScalarSet {
    /// Adds a scalar. One beyond the 32 rows of a signature is left out.
    pub fn insert(&mut self, scalar: usize) {
        self.0 |= 1u128.unbounded_shl(scalar as u32);
    }

    /// Whether the set has this scalar.
    pub const fn contains(self, scalar: usize) -> bool {
        self.0.unbounded_shr(scalar as u32) & 1 != 0
    }

    /// Whether the set has no scalar.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of scalars.
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The scalars, in rising order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let without_lowest = |bits: &u128| Some(bits & bits.wrapping_sub(1));
        let remainders = std::iter::successors(Some(self.0), without_lowest);
        remainders.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }
}

impl BitAnd for ScalarSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ScalarSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ScalarSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for ScalarSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<usize> for ScalarSet {
    fn from_iter<I: IntoIterator<Item = usize>>(scalars: I) -> Self {
        let mut set = Self::default();
        scalars.into_iter().for_each(|scalar| set.insert(scalar));
        set
    }
}

/// For each input scalar, the output scalars that depend on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DependenceTable {
    /// Never ends in an empty set, so that equal tables compare equal.
    outputs: Vec<ScalarSet>,
}

impl DependenceTable {
    /// Records that the scalar `output` depends on the scalar `input`.
    pub fn insert(&mut self, input: usize, output: usize) {
        self.insert_all(input, ScalarSet::from_iter([output]));
    }

    /// Records that each of `outputs` depends on the scalar `input`.
    pub fn insert_all(&mut self, input: usize, outputs: ScalarSet) {
        if outputs.is_empty() {
            return;
        }
        if self.outputs.len() <= input {
            self.outputs.resize(input + 1, ScalarSet::default());
        }
        self.outputs[input] |= outputs;
    }

    /// The outputs that depend on an input.
    pub fn outputs_of(&self, input: usize) -> ScalarSet {
        self.outputs.get(input).copied().unwrap_or_default()
    }

    /// The inputs on which any of these outputs depends.
    pub fn inputs_of(&self, outputs: ScalarSet) -> ScalarSet {
        (0..self.outputs.len()).filter(|&input| !(self.outputs[input] & outputs).is_empty()).collect()
    }
}

/// The ViewID masks and the input-to-output tables of PSV0. What a stage does not have stays empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dependence {
    /// For each stream, the outputs that depend on `SV_ViewID`.
    pub view_id_outputs: [ScalarSet; MAX_STREAMS],
    /// The patch constants (hull) or primitive outputs (mesh) that depend on `SV_ViewID`.
    pub view_id_patch_constants: ScalarSet,
    /// For each stream, inputs to outputs.
    pub input_to_output: [DependenceTable; MAX_STREAMS],
    /// Hull shaders: inputs to patch constants.
    pub input_to_patch_constant: DependenceTable,
    /// Domain shaders: patch constants to outputs.
    pub patch_constant_to_output: DependenceTable,
}

impl Dependence {
    /// One mask of a table: the scalars that depend on `input`. A ViewID table has only mask 0.
    pub(crate) fn mask(&self, table: Table, input: usize) -> ScalarSet {
        match (table.from, table.to) {
            (None, SignatureKind::PatchConstant) => self.view_id_patch_constants,
            (None, _) => self.view_id_outputs[table.stream],
            (Some(SignatureKind::PatchConstant), _) => self.patch_constant_to_output.outputs_of(input),
            (Some(_), SignatureKind::PatchConstant) => self.input_to_patch_constant.outputs_of(input),
            (Some(_), _) => self.input_to_output[table.stream].outputs_of(input),
        }
    }

    /// Adds to the mask that [`Self::mask`] returns.
    pub(crate) fn add(&mut self, table: Table, input: usize, outputs: ScalarSet) {
        match (table.from, table.to) {
            (None, SignatureKind::PatchConstant) => self.view_id_patch_constants |= outputs,
            (None, _) => self.view_id_outputs[table.stream] |= outputs,
            (Some(SignatureKind::PatchConstant), _) => self.patch_constant_to_output.insert_all(input, outputs),
            (Some(_), SignatureKind::PatchConstant) => self.input_to_patch_constant.insert_all(input, outputs),
            (Some(_), _) => self.input_to_output[table.stream].insert_all(input, outputs),
        }
    }
}
