const CONTAINER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/mesh.dxo"));
const ATTRIBUTES: &[(&str, u32)] = include!(concat!(env!("OUT_DIR"), "/attributes.rs"));

fn main() {
    println!("The container has {} bytes, and the shader reads {ATTRIBUTES:?}.", CONTAINER.len());
}
