//! `dxsig dump`, `dxsig assemble` and `dxsig splice`.

use dxsig_container::{Container, HashStatus, Part, PartName};

use crate::support::Scratch;

/// A whole container that DXC wrote, and its source.
const HULL: &[u8] = include_bytes!("../crates/dxsig-container/tests/container/data/hull.dxo");
const HULL_SOURCE: &str = include_str!("../crates/dxsig-container/tests/container/data/hull.hlsl");

fn with_hull() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("hull.dxo", HULL);
    scratch.write("hull.hlsl", HULL_SOURCE);
    scratch
}

#[test]
fn a_container_is_put_into_words() {
    let run = with_hull().run("dump hull.dxo").expect(0);
    expect_test::expect![[r#"
        Hull shader (PSV0 version 3)
          entry point            main
          input control points   3
          output control points  3
          domain                 tri
          output primitive       triangle_cw
          wave size              any
          uses ViewID            yes
          inputs                 4 rows
          outputs                2 rows
          PSG1                   4 rows

        Inputs (ISG1)
          Semantic     Type        Register  Mask  Read  Dynamic  Interpolation  System value
          SV_Position  float4      0         xyzw  xyw            noperspective  Position
          TEXCOORD0    float2      1         xy    xy             linear
          TEXCOORD1    float2      1         zw    z              linear
          WEIGHT0-1    min16float  2-3       x     x     x        linear

        Outputs (OSG1)
          Semantic   Type    Register  Mask  Written  Interpolation
          POSITION0  float3  0         xyz   xyz      linear
          LAYER0     uint    1         x     x        nointerpolation

        Patch constants (PSG1)
          Semantic              Type    Register  Mask  Written  System value
          SV_TessFactor0-2      float   0-2       w     w        TessFactor
          SV_InsideTessFactor0  float   3         x     x        InsideTessFactor
          CENTRE0               float2  0         xy    xy

        Resources
          Registers   Type       Kind
          b2, space1  cbv        CBuffer
          t4-         srv_typed  Texture2D

        Dependencies
          POSITION0.x <- SV_Position.x
          POSITION0.y <- SV_Position.y
          POSITION0.z <- TEXCOORD0.x, TEXCOORD1.x
          LAYER0.x <- SV_ViewID
          patch constant CENTRE0.x <- TEXCOORD0.x
          patch constant CENTRE0.y <- TEXCOORD0.y
          patch constant SV_TessFactor0.x <- WEIGHT0.x, WEIGHT1.x
          patch constant SV_TessFactor1.x <- WEIGHT0.x, WEIGHT1.x
          patch constant SV_InsideTessFactor0.x <- SV_Position.w

        Container (3628 bytes, hash valid)
          SFI0  8 bytes
          ISG1  196 bytes
          OSG1  88 bytes
          PSG1  212 bytes
          PSV0  480 bytes
          HASH  20 bytes
          DXIL  2508 bytes
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn hlsl_adds_the_names() {
    let scratch = with_hull();
    scratch.run("dump -T hs_6_1 hull.hlsl").expect(0).prints("heights").prints("weights");
    scratch.run("dump hull.hlsl --json -T hs_6_1").expect(0).prints(r#"{"name": "heights", "type": "srv_typed""#);
}

#[test]
fn a_wrong_hash_is_shown() {
    let scratch = Scratch::new();
    scratch.write("changed.dxo", [&HULL[..HULL.len() - 1], &[0xEE]].concat());
    scratch.run("dump changed.dxo").expect(0).prints("hash NOT valid");
}

#[test]
fn dumping_assembling_and_splicing_gives_the_container_back() {
    let scratch = with_hull();
    let dump = scratch.run("dump hull.dxo --json").expect(0).stdout;
    // As PowerShell's `>` saves it.
    scratch.write("hull.json", Vec::from_iter(format!("\u{FEFF}{dump}").encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.run("assemble hull.json -o parts.dxo").expect(0);
    scratch.run("splice parts.dxo hull.dxo -o whole.dxo").expect(0);
    assert_eq!(scratch.read("whole.dxo"), HULL);
}

#[test]
fn parts_from_hlsl_give_the_container_back_too() {
    let scratch = with_hull();
    scratch.run("splice -T hs_6_1 hull.hlsl hull.dxo -o hull.dxo").expect(0);
    assert_eq!(scratch.read("hull.dxo"), HULL);
}

#[test]
fn parts_of_another_stage_are_spliced_with_a_warning() {
    let scratch = with_hull();
    scratch.run("splice -T ps_6_0 a.hlsl hull.dxo -o mixed.dxo").expect(0).says("the program is a hull shader");
    let bytes = scratch.read("mixed.dxo");
    let (mixed, original) = (Container::parse(&bytes).unwrap(), Container::parse(HULL).unwrap());
    assert_eq!((mixed.hash_status(), mixed.part(PartName::PSG1)), (HashStatus::Valid, None));
    assert_eq!(mixed.part(PartName::DXIL), original.part(PartName::DXIL));
}

#[test]
fn a_mistake_in_json_gets_its_path_and_leaves_the_output() {
    let scratch = with_hull();
    let dump = scratch.run("dump hull.dxo --json").expect(0).stdout;
    scratch.write("bad.json", dump.replacen(r#""mask": "zw""#, r#""mask": "xw""#, 1));
    scratch.run("assemble bad.json -o hull.dxo").expect(2).says("inputs[2].mask: \"xw\" is not a run");
    scratch.write("cut.json", &dump[..200]);
    scratch.run("assemble cut.json -o hull.dxo").expect(2).says("EOF while parsing");
    assert_eq!(scratch.read("hull.dxo"), HULL);
}

#[test]
fn what_cannot_be_read_is_named_by_every_command() {
    let scratch = with_hull();
    scratch.write("cut.dxo", &HULL[..700]);
    scratch.write("fxc.dxo", Container::write(&[Part { name: PartName(*b"SHEX"), data: &[] }]).unwrap());
    scratch.write("lib.dxo", Container::write(&[Part { name: PartName::DXIL, data: &[0x63, 0, 6, 0] }]).unwrap());
    for (file, message) in
        [("cut.dxo", "PSV0, offset "), ("fxc.dxo", "an FXC container"), ("lib.dxo", "a DXIL library")]
    {
        for command in ["dump", "cost", "diff hull.dxo", "link hull.dxo", "splice -o out.dxo hull.dxo"] {
            scratch.run(&format!("{command} {file}")).expect(2).says(file).says(message);
        }
    }
}

#[test]
fn a_newer_psv0_gets_a_warning_and_is_kept() {
    let (scratch, original) = (Scratch::new(), Container::parse(HULL).unwrap());
    let longer = [original.part(PartName::PSV0).unwrap(), b"news"].concat();
    let replace = |&part| match part {
        Part { name: name @ PartName::PSV0, .. } => Part { name, data: &longer },
        other => other,
    };
    scratch.write("new.dxo", Container::write(&Vec::from_iter(original.parts().iter().map(replace))).unwrap());
    scratch.write("new.json", scratch.run("dump new.dxo --json").expect(0).says("4 bytes of unknown data").stdout);
    scratch.run("assemble new.json -o again.dxo").expect(0);
    scratch.run("diff new.dxo again.dxo").expect(0);
}
