// -T vs_6_0
// Two tests that exclude each other are false together, also when `&` first widens them to integers.

float2 main(uint2 n : N, float2 yes : YES, float2 no : NO) : RESULT {
    bool2 tests = { (n.x > 9) & (n.x < 3), (n.y > 3) & (n.y < 9) };
    return select(tests, yes, no);
}
