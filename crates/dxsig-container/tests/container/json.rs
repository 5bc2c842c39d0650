//! The JSON form.

use dxsig_container::json::Dump;
use dxsig_container::{Container, PartName};
use serde_json::{Value, json};

use crate::{hull_shader, with_part};

fn dump(bytes: &[u8]) -> Value {
    serde_json::to_value(Dump::of(&Container::parse(bytes).unwrap()).unwrap()).unwrap()
}

fn assemble(dump: &Value) -> Result<Vec<u8>, String> {
    Dump::parse(&dump.to_string()).and_then(|dump| dump.assemble()).map_err(|error| error.to_string())
}

#[test]
fn a_stored_dump_of_version_1_still_gives_dxcs_bytes() {
    assert_eq!(Dump::parse(include_str!("data/hull.v1.json")).unwrap().assemble().unwrap(), hull_shader());
}

#[test]
fn mistakes_get_their_path_and_cause() {
    let cases = [
        ("/format", json!(2), "format: version 2 is not known"),
        ("/validator", json!("new"), "validator: \"new\" is not a version"),
        ("/stage/hull/domain", json!("hex"), "stage.hull.domain: unknown variant `hex`"),
        ("/inputs/1/type", json!("flaot"), "inputs[1].type: unknown variant `flaot`"),
        ("/inputs/1/usage", json!("xq"), "inputs[1].usage: \"xq\" is not a set of the components"),
        ("/inputs/1/mask", json!("xz"), "inputs[1].mask: \"xz\" is not a run of adjacent components"),
        ("/inputs/2/usage", json!("x"), "inputs[2].usage: \"x\" starts before the mask \"zw\""),
        ("/inputs/1/register", json!(32), "inputs[1]: it reaches beyond register 31"),
        ("/inputs/1/register", json!(-1), "inputs[1].register: invalid value"),
        ("/inputs/1/indices", json!([]), "inputs[1]: it has no semantic index"),
        ("/outputs/0", json!({"name": "A", "colour": 1}), "outputs[0].colour: unknown field `colour`"),
        ("/resources/0", json!({"type": "cbv", "lower_bound": 0}), "resources[0]: missing field `upper_bound`"),
        ("/dependencies/0/inputs", json!(["NOPE.x"]), "dependencies[0].inputs[0]: no input with a register has NOPE.x"),
        ("/dependencies/0", json!({"view_id": true}), "dependencies[0]: needs either"),
        ("/uses_view_id", json!(false), ".view_id: the PSV0 of this hull shader has no table for that while"),
    ];
    for (pointer, value, expected) in cases {
        let mut dump = dump(&hull_shader());
        *dump.pointer_mut(pointer).unwrap() = value;
        let message = assemble(&dump).unwrap_err();
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn dependencies_follow_an_element_that_moves() {
    let mut edited = dump(&hull_shader());
    edited["inputs"][1]["register"] = json!(20);
    let again = dump(&assemble(&edited).unwrap());
    assert_eq!(again["inputs"][1]["register"], 20);
    let from_first_row = |dump: &Value| dump["dependencies"].to_string().matches("TEXCOORD0.").count();
    assert!(from_first_row(&edited) > 0);
    assert_eq!(from_first_row(&again), from_first_row(&edited));
}

#[test]
fn a_foreign_layout_is_kept_until_the_fields_are_edited() {
    let foreign = with_part(&hull_shader(), PartName::ISG1, |data| data[40..104].rotate_left(32));
    let mut dump = dump(&foreign);
    assert_eq!(Vec::from_iter(dump["verbatim"].as_object().unwrap().keys()), ["ISG1"]);
    assert_eq!(assemble(&dump).unwrap(), foreign);

    dump["inputs"][0]["usage"] = json!("");
    assert!(assemble(&dump).unwrap_err().starts_with("verbatim: "));
}

#[test]
fn a_newer_psv0_is_kept() {
    let newer = with_part(&hull_shader(), PartName::PSV0, |data| data.extend(*b"news"));
    assert_eq!(assemble(&dump(&newer)).unwrap(), newer);
}
