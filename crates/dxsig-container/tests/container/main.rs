//! The writer, the reader and the JSON form, through the public interface.

mod json;
mod outer;
mod random;
mod reader;

use dxsig_container::{Container, Part, PartName};

/// A whole container that DXC wrote: a hull shader with every kind of entry.
const FROM_DXC: &[u8] = include_bytes!("data/hull.dxo");

/// A copy of a container in which one part has been changed.
fn with_part(bytes: &[u8], name: PartName, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let container = Container::parse(bytes).unwrap();
    let mut data = container.part(name).unwrap().to_vec();
    change(&mut data);
    let parts = container.parts().iter().map(|&part| if part.name == name { Part { name, data: &data } } else { part });
    Container::write(&parts.collect::<Vec<_>>()).unwrap()
}

/// The four parts of [`FROM_DXC`].
fn hull_shader() -> Vec<u8> {
    let mut parts = Container::parse(FROM_DXC).unwrap().parts().to_vec();
    parts.retain(|part| PartName::INTERFACE.contains(&part.name));
    Container::write(&parts).unwrap()
}
