//! Packing rules by example, and properties of random signatures.

use dxsig_container::{ComponentType, Element, Interpolation, SemanticKind};
use dxsig_pack::{PackProblem, SignaturePoint, Strategy, pack};

fn floats(columns: u8) -> Element {
    Element { interpolation: Interpolation::Linear, ..Element::new("A", 0, ComponentType::Float32, columns) }
}

fn uint() -> Element {
    Element { interpolation: Interpolation::Constant, ..Element::new("U", 0, ComponentType::Uint32, 1) }
}

fn system(kind: SemanticKind, element: Element) -> Element {
    Element { kind, name: kind.name().to_owned(), ..element }
}

fn array(rows: u32, element: Element) -> Element {
    Element { indices: (0..rows).collect(), ..element }
}

fn mode(interpolation: Interpolation) -> Element {
    Element { interpolation, ..floats(1) }
}

/// The place of each element as "row.column", or "-" if it has none.
fn layout_at(point: SignaturePoint, strategy: Strategy, elements: &[Element]) -> String {
    let mut elements = elements.to_vec();
    pack(&mut elements, point, strategy).unwrap();
    let place = |element: &Element| element.location.map_or("-".to_owned(), |at| format!("{}.{}", at.row, at.column));
    elements.iter().map(place).collect::<Vec<_>>().join(" ")
}

fn layout(elements: &[Element]) -> String {
    layout_at(SignaturePoint::PsIn, Strategy::PrefixStable, elements)
}

#[test]
fn both_strategies_lay_out_a_mixed_signature_as_dxc_does() {
    let elements = [
        floats(1),
        system(SemanticKind::ClipDistance, floats(1)),
        floats(3),
        system(SemanticKind::CullDistance, floats(2)),
        system(SemanticKind::ClipDistance, floats(2)),
        system(SemanticKind::Position, Element { interpolation: Interpolation::NoPerspective, ..floats(4) }),
        array(2, floats(1)),
        system(SemanticKind::PrimitiveId, uint()),
        uint(),
        system(SemanticKind::ViewportArrayIndex, uint()),
        uint(),
    ];
    assert_eq!(layout(&elements), "0.0 1.0 0.1 1.1 2.0 3.0 4.0 6.0 7.0 7.1 8.0");
    assert_eq!(
        layout_at(SignaturePoint::PsIn, Strategy::Optimized, &elements),
        "3.1 3.2 2.1 4.0 4.2 0.0 2.0 1.3 1.0 1.2 1.1"
    );
}

#[test]
fn all_32_rows_can_be_used_and_a_33rd_is_named() {
    let points = [SignaturePoint::VsIn, SignaturePoint::VsOut, SignaturePoint::PcOut, SignaturePoint::MsPOut];
    for (point, strategy) in points.into_iter().flat_map(|p| [(p, Strategy::PrefixStable), (p, Strategy::Optimized)]) {
        let mut elements: Vec<_> = (0..33).map(|index| Element::new("ROW", index, ComponentType::Float32, 4)).collect();
        assert_eq!(pack(&mut elements[..32], point, strategy), Ok(()));
        let error = pack(&mut elements, point, strategy).unwrap_err();
        assert_eq!(error.to_string(), "ROW32 does not fit in the 32 rows of a signature");
        assert_eq!(error.element, 32);
    }
}

#[test]
fn native_16_bit_elements_share_a_row_only_with_each_other() {
    let half = Element { component_type: ComponentType::Float16, ..floats(1) };
    let snorm_half = Element { component_type: ComponentType::Normalized16, ..floats(1) };
    let min16float = Element { min_precision: true, ..half.clone() };
    assert_eq!(layout(&[floats(1), half, snorm_half, min16float]), "0.0 1.0 1.1 0.1");
}

#[test]
fn each_interpolation_mode_needs_its_own_row() {
    let modes: Vec<_> = Interpolation::ALL[1..].iter().map(|&interpolation| mode(interpolation)).collect();
    assert_eq!(layout(&modes), "0.0 1.0 2.0 3.0 4.0 5.0 6.0");
}

#[test]
fn an_undefined_mode_leaves_a_row_open_but_cannot_join_a_defined_one() {
    let undefined = || mode(Interpolation::Undefined);
    assert_eq!(layout(&[undefined(), floats(1), undefined()]), "0.0 0.1 1.0");
}

#[test]
fn a_row_holds_arbitrary_then_system_then_generated_values() {
    let viewport = || system(SemanticKind::ViewportArrayIndex, uint());
    let primitive = || system(SemanticKind::PrimitiveId, uint());
    assert_eq!(layout(&[uint(), viewport(), primitive()]), "0.0 0.1 0.2");
    assert_eq!(layout(&[primitive(), viewport(), uint()]), "0.0 1.0 2.0");
}

#[test]
fn system_values_keep_out_of_indexed_rows() {
    assert_eq!(layout(&[array(2, uint()), system(SemanticKind::PrimitiveId, uint()), uint()]), "0.0 2.0 0.1");
}

#[test]
fn tessellation_factors_that_span_rows_take_the_last_column() {
    let scalar = || mode(Interpolation::Undefined);
    let elements = [
        system(SemanticKind::TessFactor, array(3, scalar())),
        system(SemanticKind::InsideTessFactor, scalar()),
        scalar(),
    ];
    assert_eq!(layout_at(SignaturePoint::PcOut, Strategy::PrefixStable, &elements), "0.3 3.0 0.0");
}

#[test]
fn vertex_inputs_are_stacked_and_targets_are_indexed() {
    assert_eq!(
        layout_at(SignaturePoint::VsIn, Strategy::Optimized, &[floats(1), array(3, floats(2)), floats(4)]),
        "0.0 1.0 4.0"
    );
    let target = |index| Element::system_value(SemanticKind::Target, index, ComponentType::Float32, 2);
    let outputs = [target(5), system(SemanticKind::Depth, floats(1)), target(0)];
    assert_eq!(layout_at(SignaturePoint::PsOut, Strategy::PrefixStable, &outputs), "5.0 - 0.0");
    let error = pack(&mut [target(8)], SignaturePoint::PsOut, Strategy::Indexed).unwrap_err();
    assert_eq!(error.problem, PackProblem::Target);
}

#[test]
fn each_stream_has_its_own_rows() {
    let elements = [floats(4), Element { stream: 2, ..floats(4) }, floats(4)];
    assert_eq!(layout_at(SignaturePoint::GsOut, Strategy::PrefixStable, &elements), "0.0 0.0 1.0");
}

#[test]
fn a_ninth_clip_or_cull_distance_is_refused() {
    for strategy in [Strategy::PrefixStable, Strategy::Optimized] {
        let mut elements = [4, 4, 1].map(|columns| system(SemanticKind::ClipDistance, floats(columns)));
        let error = pack(&mut elements, SignaturePoint::VsOut, strategy).unwrap_err();
        assert_eq!((error.element, error.problem), (2, PackProblem::ClipCull));
    }
}

#[test]
fn malformed_elements_are_refused() {
    let problem = |element| pack(&mut [element], SignaturePoint::VsOut, Strategy::PrefixStable).unwrap_err().problem;
    assert_eq!(problem(floats(5)), PackProblem::Shape);
    assert_eq!(problem(array(0, floats(1))), PackProblem::Shape);
    assert_eq!(problem(system(SemanticKind::Target, floats(4))), PackProblem::Semantic);
}

fn random_signature(random: &mut fastrand::Rng) -> Vec<Element> {
    let element = |_| match random.u8(..10) {
        0 => system(SemanticKind::ClipDistance, array(random.u32(1..=2), floats(random.u8(1..=2)))),
        1 => system(SemanticKind::ViewportArrayIndex, uint()),
        2 => system(SemanticKind::PrimitiveId, uint()),
        3 => array(random.u32(1..=4), uint()),
        4 => Element { component_type: ComponentType::Float16, ..floats(random.u8(1..=4)) },
        _ => array(random.u32(1..=2), floats(random.u8(1..=4))),
    };
    (0..20).map(element).collect()
}

#[test]
fn packed_elements_never_overlap_or_mix_modes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut packed = 0;
    for strategy in [Strategy::PrefixStable, Strategy::Optimized, Strategy::Stacked].repeat(200) {
        let mut elements = random_signature(&mut random);
        if pack(&mut elements, SignaturePoint::PsIn, strategy).is_err() {
            continue;
        }
        packed += 1;
        let mut rows = [(0, None); 32];
        for element in &elements {
            let class = (element.interpolation, element.is_native_16_bit());
            for (taken, row_class) in &mut rows[element.location.unwrap().row.into()..][..element.rows()] {
                assert_eq!(*taken & element.mask().0, 0, "{elements:?}");
                assert_eq!(*row_class.get_or_insert(class), class, "{elements:?}");
                *taken |= element.mask().0;
            }
        }
    }
    assert!(packed > 300, "only {packed} signatures were packed");
}

#[test]
fn appending_an_element_never_moves_an_earlier_one() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut whole = random_signature(&mut random);
        let mut prefix = whole[..random.usize(..whole.len())].to_vec();
        let _ = pack(&mut whole, SignaturePoint::PsIn, Strategy::PrefixStable);
        let _ = pack(&mut prefix, SignaturePoint::PsIn, Strategy::PrefixStable);
        assert_eq!(prefix, whole[..prefix.len()]);
    }
}
