//! Automatic register binding.

use dxsig_pack::{BindError, RegisterRequest, bind_registers};

fn request(register: Option<u32>, count: Option<u32>) -> RegisterRequest {
    RegisterRequest { space: 0, register, count }
}

fn lower_bounds(requests: &[RegisterRequest], reserved: &[RegisterRequest]) -> Vec<u32> {
    bind_registers(requests, reserved).unwrap().iter().map(|range| range.lower_bound).collect()
}

#[test]
fn an_unbounded_array_starts_after_the_highest_register() {
    let requests = [request(None, None), request(Some(3), Some(2)), request(None, Some(3))];
    assert_eq!(lower_bounds(&requests, &[]), [5, 3, 0]);
}

#[test]
fn nothing_fits_after_an_unbounded_array() {
    let requests = [request(None, None), request(None, Some(1))];
    assert_eq!(bind_registers(&requests, &[]), Err(vec![BindError::NoRoom { resource: 1, unbounded: Some(0) }]));
}

#[test]
fn explicit_registers_may_not_overlap_within_a_space() {
    let (array, inside) = (request(Some(2), Some(4)), request(Some(5), Some(1)));
    assert_eq!(bind_registers(&[array, inside], &[]), Err(vec![BindError::Overlap { resource: 1, other: 0 }]));
    assert_eq!(lower_bounds(&[array, RegisterRequest { space: 1, ..inside }], &[]), [2, 5]);
}

#[test]
fn reserved_registers_stop_only_automatic_bindings() {
    let reserved = [request(Some(0), Some(2)), request(Some(1), Some(2))];
    assert_eq!(lower_bounds(&[request(Some(0), Some(1)), request(None, Some(1))], &reserved), [0, 3]);
}

#[test]
fn automatic_bindings_take_the_lowest_gap() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let slot = |index: u32| request(random.bool().then_some(5 * index + random.u32(..2)), Some(random.u32(1..5)));
        let requests: Vec<_> = (0..10).map(slot).collect();
        let mut taken = [false; 100];
        let mut expected: Vec<_> = requests.iter().map(|request| request.register).collect();
        for explicit in [true, false] {
            for (request, start) in requests.iter().zip(&mut expected).filter(|(r, _)| r.register.is_some() == explicit)
            {
                let count = request.count.unwrap() as usize;
                let gap = taken.windows(count).position(|window| !window.contains(&true)).unwrap();
                taken[*start.get_or_insert(gap as u32) as usize..][..count].fill(true);
            }
        }
        assert_eq!(lower_bounds(&requests, &[]), expected.into_iter().flatten().collect::<Vec<_>>());
    }
}
