//! The back end example gives the bytes that DXC v1.9.2607 wrote for the shader in its comment, with `-T ps_6_0`.

use dxsig_container::{Container, PartName};

#[expect(dead_code, reason = "the example's `main`")]
#[path = "../examples/back_end.rs"]
mod example;

#[test]
fn the_example_writes_the_parts_that_dxc_writes() {
    let bytes = example::describe().unwrap().to_container().unwrap();
    let container = Container::parse(&bytes).unwrap();
    assert_eq!(container.part(PartName::ISG1).unwrap(), include_bytes!("back_end/ISG1.bin"));
    assert_eq!(container.part(PartName::OSG1).unwrap(), include_bytes!("back_end/OSG1.bin"));
    assert_eq!(container.part(PartName::PSV0).unwrap(), include_bytes!("back_end/PSV0.bin"));
}
