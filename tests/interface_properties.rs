//! What holds for the interface of any struct.

use std::fmt::Write;

use dxsig::{Options, Shader};

/// Nested structs `S0` to `S2` of random fields, without semantics.
fn random_structs(random: &mut fastrand::Rng) -> String {
    let mut source = String::new();
    for level in 0..3 {
        writeln!(source, "struct S{level} {{").unwrap();
        for field in 0..random.u32(1..4) {
            let inner = (level > 0).then(|| format!("S{}", random.u32(..level)));
            let types = ["float", "uint2", "centroid float3", "min16float2", "row_major float2x3", "float3x2"];
            let ty = inner.filter(|_| field == 0).unwrap_or_else(|| random.choice(types).unwrap().to_owned());
            writeln!(source, "{ty} f{field}{};", random.choice(["", "", "[1]", "[2]"]).unwrap()).unwrap();
        }
        source.push_str("};\n");
    }
    source
}

fn compile(source: &str, options: [&str; 3]) -> Option<Shader> {
    match dxsig::compile(source, &Options::parse(options).unwrap()).into_result() {
        Ok(compiled) => Some(compiled.shader),
        Err(error) => {
            assert!(error.to_string().contains("does not fit in the 32 rows"), "{error}\n{source}");
            None
        }
    }
}

#[test]
fn two_stages_give_one_struct_the_same_layout_and_every_row_its_own_index() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut compared = 0;
    for packing in ["-pack-prefix-stable", "-pack-optimized"].repeat(50) {
        let structs = random_structs(&mut random);
        let vertex = compile(&format!("{structs} void main(out S2 s : DATA5) {{}}"), ["-T", "vs_6_0", packing]);
        let pixel = compile(&format!("{structs} void main(S2 s : DATA5) {{}}"), ["-T", "ps_6_0", packing]);
        let outputs = vertex.map(|shader| shader.outputs);
        assert_eq!(outputs, pixel.map(|shader| shader.inputs), "{structs}");

        let mut indices: Vec<_> = outputs.iter().flatten().flat_map(|element| element.indices.to_vec()).collect();
        indices.sort_unstable();
        assert!(indices.iter().copied().eq((5..).take(indices.len())), "{indices:?}\n{structs}");
        compared += usize::from(outputs.is_some());
    }
    assert!(compared > 50, "only {compared} structs fitted");
}
