//! The tile model, against a count of the tiles that random triangles touch.

use std::f64::consts::TAU;

use dxsig_inspect::cost::{Scene, SceneError};

type Point = [f64; 2];

const ONE_TRIANGLE: Scene = Scene { width: 1280, height: 720, triangles: 1, coverage: 1.0, tile: 16 };

/// Two convex shapes overlap unless the normal of one of their edges separates them.
fn overlap(triangle: &[Point], square: &[Point]) -> bool {
    let normals = (0..3).map(|corner| {
        let (from, to) = (triangle[corner], triangle[(corner + 1) % 3]);
        [from[1] - to[1], to[0] - from[0]]
    });
    normals.chain([[1.0, 0.0], [0.0, 1.0]]).all(|normal| {
        let span = |shape: &[Point]| {
            let distances = shape.iter().map(|point| point[0] * normal[0] + point[1] * normal[1]);
            distances.fold((f64::MAX, f64::MIN), |(low, high), distance| (low.min(distance), high.max(distance)))
        };
        let (first, second) = (span(triangle), span(square));
        first.0 < second.1 && second.0 < first.1
    })
}

/// The tiles that half a square touches at a random place and angle, with its right angle on the screen.
fn touched_tiles(scene: &Scene, rng: &mut fastrand::Rng) -> usize {
    let (width, height, tile) = (f64::from(scene.width), f64::from(scene.height), f64::from(scene.tile));
    let leg = (2.0 * scene.coverage * width * height / scene.triangles as f64).sqrt();
    let (x, y, (sine, cosine)) = (rng.f64() * width, rng.f64() * height, (rng.f64() * TAU).sin_cos());
    let triangle = [[x, y], [x + leg * cosine, y + leg * sine], [x - leg * sine, y + leg * cosine]];
    let near = |middle: f64| ((middle - leg) / tile).floor() as i32..=((middle + leg) / tile).floor() as i32;
    let tiles = near(x).flat_map(|column| near(y).map(move |row| (f64::from(column) * tile, f64::from(row) * tile)));
    tiles.filter(|&(x, y)| overlap(&triangle, &[[x, y], [x + tile, y], [x, y + tile], [x + tile, y + tile]])).count()
}

#[test]
fn the_model_is_within_two_percent_of_a_count() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (triangles, coverage, tile) in
        [(500, 1.0, 16), (5000, 2.5, 32), (20_000, 1.0, 16), (100_000, 1.0, 32), (2_000_000, 1.0, 16)]
    {
        let scene = Scene { triangles, coverage, tile, ..ONE_TRIANGLE };
        let samples = 3000;
        let counted = (0..samples).map(|_| touched_tiles(&scene, &mut rng)).sum::<usize>() as f64 / f64::from(samples);
        let estimated = scene.estimate(0).unwrap().primitives_loaded as f64 / triangles as f64;
        assert!((estimated / counted - 1.0).abs() < 0.02, "{scene:?}: estimated {estimated}, counted {counted}");
    }
}

#[test]
fn one_triangle_is_loaded_once_for_each_tile() {
    let cost = ONE_TRIANGLE.estimate(40).unwrap();
    assert_eq!((cost.primitives_loaded, cost.fragments_per_primitive), (3600, 256.0));
    assert_eq!((cost.attribute_bytes_loaded, cost.triangles_too_small), (3600 * 3 * 40, false));
    assert_eq!(Scene { tile: 32, ..ONE_TRIANGLE }.estimate(0).unwrap().primitives_loaded, 40 * 23);
}

#[test]
fn tiny_triangles_are_flagged() {
    assert!(Scene { triangles: 100_000, ..ONE_TRIANGLE }.estimate(0).unwrap().triangles_too_small);
}

#[test]
fn impossible_scenes_are_refused() {
    assert_eq!(Scene { tile: 0, ..ONE_TRIANGLE }.estimate(0), Err(SceneError::Empty));
    for coverage in [0.0, -1.0, 2.0, f64::NAN] {
        assert_eq!(Scene { coverage, ..ONE_TRIANGLE }.estimate(0), Err(SceneError::Coverage));
    }
}
