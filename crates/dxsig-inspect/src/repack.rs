//! Packing a signature again, to see what a change would do.

use dxsig_container::{Element, SignatureKind, Stage};
use dxsig_pack::{SignaturePoint, Strategy, pack};

/// The way in which one signature was packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packer {
    pub point: SignaturePoint,
    pub strategy: Strategy,
}

impl Packer {
    /// The way that gives these elements the places that they have, trying `preferred` first.
    pub fn deduce(stage: Stage, kind: SignatureKind, elements: &[Element], preferred: Strategy) -> Option<Self> {
        let point = SignaturePoint::of(stage, kind)?;
        let packers = [preferred, Strategy::PrefixStable, Strategy::Optimized].map(|strategy| Self { point, strategy });
        packers.into_iter().find(|packer| packer.pack(elements.to_vec()).is_some_and(|packed| packed == elements))
    }

    /// The elements in their new places, if they fit.
    pub fn pack(self, mut elements: Vec<Element>) -> Option<Vec<Element>> {
        pack(&mut elements, self.point, self.strategy).ok().map(|()| elements)
    }
}
