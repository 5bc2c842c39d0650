//! A unit's tree does not depend on what its thread has parsed before.

use super::parse_all;

/// `@` stands for a number.
const DECLARATIONS: [&str; 9] = [
    "struct S@ { float a; float get() { return (S@)a; } };",
    "float4 f@(float x) { return (S1)-x + S2(x); }",
    "static const matrix<float, 2, 2> m@ = { 1, 2, 3, 4 };",
    "cbuffer B@ : register(b0) { float4 v@; }",
    "namespace N { typedef int S@; }",
    "template <typename T> T t@(T x) { return t1<T>(x); }",
    "float e@ <string name = \"e\"; int size = 2;>;",
    "\n#pragma pack_matrix(row_major)\n",
    "\n#pragma pack_matrix(column_major)\n",
];

fn tree(source: &str) -> Result<String, String> {
    parse_all(source).map(|unit| format!("{:?} {:?}", unit.declarations(), *unit))
}

#[test]
fn units_that_start_alike_parse_as_they_do_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let declaration = |random: &mut fastrand::Rng| {
        DECLARATIONS[random.usize(..DECLARATIONS.len())].replace('@', &random.u8(..40).to_string())
    };
    let header: Vec<String> = (0..600).map(|_| declaration(&mut random)).collect();
    let mut parsed = 0;
    for _ in 0..60 {
        let mut parts = header[..random.usize(100..header.len())].to_vec();
        let changed = random.usize(..parts.len());
        match random.u8(..6) {
            0 => parts[changed] = declaration(&mut random),
            1 => parts.insert(changed, DECLARATIONS[7].into()),
            2 => parts.push("float broken = (;\nfloat ) {}".into()),
            _ => parts.push("using namespace N;".into()),
        }
        let source = "template <typename T> T t1(T x);".to_owned() + &parts.join("\n");
        let alone = std::thread::scope(|scope| scope.spawn(|| tree(&source)).join().unwrap());
        parsed += usize::from(alone.is_ok());
        assert!(tree(&source) == alone, "{source}");
    }
    assert!(parsed > 30);
}
