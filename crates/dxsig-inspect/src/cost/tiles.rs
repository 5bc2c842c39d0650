//! An estimate of how often a tile-based GPU loads a primitive.
//!
//! Such a GPU loads a primitive once for each tile that it touches. By the kinematic formula of integral geometry, a
//! convex shape of area A and perimeter P, at a random place and angle on tiles of side t, touches on average
//! `A/t² + 2P/(πt) + 1` of them. The triangles are taken to be halves of squares.

use std::f64::consts::{PI, SQRT_2};

/// Below this many fragments for each loaded primitive, triangles are too small, by Arm's rule of thumb.
pub const FEW_FRAGMENTS: f64 = 10.0;

/// Equal triangles on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// The screen's width in pixels.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// The number of triangles.
    pub triangles: u64,
    /// How many times they cover the screen between them.
    pub coverage: f64,
    /// The side of a tile in pixels: 16 on most Mali GPUs, 32 on newer ones.
    pub tile: u32,
}

/// A [`Scene`] that cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SceneError {
    /// A size or a count is zero.
    #[error("the screen, the tile and the number of triangles must not be zero")]
    Empty,
    /// The coverage is not positive, or more than the triangles could give if each filled the screen.
    #[error("the coverage must be above 0, and at most the number of triangles")]
    Coverage,
}

/// What drawing a [`Scene`] loads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TileCost {
    /// The tiles of the screen.
    pub screen_tiles: u64,
    /// The tiles that a triangle touches, on average. It is never more than the screen has.
    pub tiles_per_triangle: f64,
    /// How often a primitive is loaded, over all triangles.
    pub primitives_loaded: u64,
    /// The fragments that each load yields.
    pub fragments_per_primitive: f64,
    /// The attributes of three vertices for each load.
    pub attribute_bytes_loaded: u64,
    /// Whether a load yields fewer than [`FEW_FRAGMENTS`].
    pub triangles_too_small: bool,
}

impl Scene {
    /// Estimates the loads, for vertices with this many bytes of attributes.
    pub fn estimate(&self, bytes_per_vertex: usize) -> Result<TileCost, SceneError> {
        if [self.width, self.height, self.tile].contains(&0) || self.triangles == 0 {
            return Err(SceneError::Empty);
        }
        let (triangles, tile) = (self.triangles as f64, f64::from(self.tile));
        if !(self.coverage > 0.0 && self.coverage <= triangles) {
            return Err(SceneError::Coverage);
        }
        let fragments = self.coverage * f64::from(self.width) * f64::from(self.height);
        let area = fragments / triangles;
        let perimeter = (2.0 + SQRT_2) * (2.0 * area).sqrt();
        let screen_tiles = u64::from(self.width.div_ceil(self.tile)) * u64::from(self.height.div_ceil(self.tile));
        let tiles_per_triangle = (area / (tile * tile) + 2.0 * perimeter / (PI * tile) + 1.0).min(screen_tiles as f64);

        let primitives_loaded = (triangles * tiles_per_triangle).round() as u64;
        let fragments_per_primitive = fragments / primitives_loaded as f64;
        Ok(TileCost {
            screen_tiles,
            tiles_per_triangle,
            primitives_loaded,
            fragments_per_primitive,
            attribute_bytes_loaded: primitives_loaded.saturating_mul(3 * bytes_per_vertex as u64),
            triangles_too_small: fragments_per_primitive < FEW_FRAGMENTS,
        })
    }
}
