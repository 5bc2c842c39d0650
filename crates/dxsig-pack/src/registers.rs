//! Automatic register binding.
//!
//! The `b`, `s`, `t` and `u` registers are independent, so [`bind_registers`] is called once for each class.

use std::collections::BTreeMap;

use thiserror::Error;

/// The registers that one resource, or one array of resources, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterRequest {
    /// The register space.
    pub space: u32,
    /// The first register, or `None` to have one chosen.
    pub register: Option<u32>,
    /// The number of registers, or `None` for an unbounded array.
    pub count: Option<u32>,
}

impl RegisterRequest {
    fn range_from(&self, lower_bound: u32) -> RegisterRange {
        let upper_bound = self.count.map_or(u32::MAX, |count| lower_bound.saturating_add(count.saturating_sub(1)));
        RegisterRange { space: self.space, lower_bound, upper_bound }
    }

    fn explicit_range(&self) -> Option<RegisterRange> {
        self.register.map(|register| self.range_from(register))
    }
}

/// The registers that a resource is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterRange {
    /// The register space.
    pub space: u32,
    /// The first register.
    pub lower_bound: u32,
    /// The last register; `u32::MAX` for an unbounded array.
    pub upper_bound: u32,
}

/// Why a resource got no registers. Resources are named by their position among the requests.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BindError {
    /// Two explicit bindings share a register.
    #[error("the registers of resource {resource} overlap those of resource {other}")]
    Overlap {
        /// The later resource.
        resource: usize,
        /// The resource that holds the register.
        other: usize,
    },
    /// The space has no gap that is large enough.
    #[error("no free registers are left for resource {resource}")]
    NoRoom {
        /// The resource without registers.
        resource: usize,
        /// The resource that reaches the end of the space, if one does.
        unbounded: Option<usize>,
    },
}

/// Binds the resources of one class as DXC does, and returns a range for each request.
///
/// Explicit registers are taken first. Each other resource then takes, in order, the lowest gap that fits; an unbounded
/// array starts after the highest register taken so far. Automatic bindings also avoid the explicit registers of
/// `reserved`, which may overlap anything.
///
/// ```
/// use dxsig_pack::{RegisterRequest, bind_registers};
///
/// // Texture2D x[2], y : register(t1), z;
/// let request = |register, count| RegisterRequest { space: 0, register, count: Some(count) };
/// let ranges = bind_registers(&[request(None, 2), request(Some(1), 1), request(None, 1)], &[]).unwrap();
/// assert_eq!(ranges.iter().map(|range| range.lower_bound).collect::<Vec<_>>(), [2, 1, 0]);
/// ```
pub fn bind_registers(
    requests: &[RegisterRequest],
    reserved: &[RegisterRequest],
) -> Result<Vec<RegisterRange>, Vec<BindError>> {
    let mut errors = overlaps(requests);
    let mut taken = Taken::default();
    for range in requests.iter().chain(reserved).filter_map(RegisterRequest::explicit_range) {
        taken.insert(range);
    }
    let mut ranges = Vec::with_capacity(requests.len());
    for request in requests {
        let automatic = || taken.find_gap(request).inspect(|&range| taken.insert(range));
        ranges.push(request.explicit_range().or_else(automatic));
    }
    for (resource, request) in requests.iter().enumerate().filter(|&(resource, _)| ranges[resource].is_none()) {
        let reaches_end = |range: RegisterRange| range.space == request.space && range.upper_bound == u32::MAX;
        let unbounded = ranges.iter().position(|range| range.is_some_and(reaches_end));
        errors.push(BindError::NoRoom { resource, unbounded });
    }
    if errors.is_empty() { Ok(ranges.into_iter().flatten().collect()) } else { Err(errors) }
}

fn overlaps(requests: &[RegisterRequest]) -> Vec<BindError> {
    let mut errors = Vec::new();
    let mut owners = BTreeMap::new();
    for (resource, request) in requests.iter().enumerate() {
        let Some(RegisterRange { space, lower_bound, upper_bound }) = request.explicit_range() else { continue };
        match owners.range((space, 0)..=(space, upper_bound)).next_back() {
            Some((_, &(last, other))) if last >= lower_bound => errors.push(BindError::Overlap { resource, other }),
            _ => drop(owners.insert((space, lower_bound), (upper_bound, resource))),
        }
    }
    errors
}

/// Runs of taken registers, from (space, first) to last. Runs that touch are merged, so the usual case of consecutive
/// bindings stays one entry.
#[derive(Default)]
struct Taken(BTreeMap<(u32, u32), u32>);

impl Taken {
    fn insert(&mut self, RegisterRange { space, mut lower_bound, mut upper_bound }: RegisterRange) {
        while let Some((&key, &last)) = self.0.range((space, 0)..=(space, upper_bound.saturating_add(1))).next_back()
            && last.saturating_add(1) >= lower_bound
        {
            lower_bound = lower_bound.min(key.1);
            upper_bound = upper_bound.max(last);
            self.0.remove(&key);
        }
        self.0.insert((space, lower_bound), upper_bound);
    }

    fn find_gap(&self, request: &RegisterRequest) -> Option<RegisterRange> {
        let mut start = 0;
        for (&(_, first), &last) in self.0.range((request.space, 0)..=(request.space, u32::MAX)) {
            if request.count.is_some_and(|count| first - start >= count) {
                break;
            }
            start = last.checked_add(1)?;
        }
        start.checked_add(request.count.unwrap_or(1).saturating_sub(1))?;
        Some(request.range_from(start))
    }
}
