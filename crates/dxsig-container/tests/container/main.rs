//! The writer, the reader and the JSON form, through the public interface.

mod json;
mod outer;
mod random;
mod reader;

use dxsig_container::{Container, Part, PartName};

/// A copy of a container in which one part has been changed.
fn with_part(bytes: &[u8], name: PartName, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let container = Container::parse(bytes).unwrap();
    let mut data = container.part(name).unwrap().to_vec();
    change(&mut data);
    let parts = container.parts().iter().map(|&part| if part.name == name { Part { name, data: &data } } else { part });
    Container::write(&parts.collect::<Vec<_>>()).unwrap()
}

/// The container of the stored version-1 dump: a hull shader with every kind of entry.
fn hull_shader() -> Vec<u8> {
    dxsig_container::json::Dump::parse(include_str!("data/hull.v1.json")).unwrap().assemble().unwrap()
}
