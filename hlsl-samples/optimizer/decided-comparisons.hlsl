// -T vs_6_0
// A comparison that holds for every value of its operand does not read it.

float4 main(uint4 n : N, float4 yes : YES, float4 no : NO) : RESULT {
    bool4 tests = { n.x >= 0u, n.y % 5 < 5, n.z > 9 && n.z < 3, n.w % 5 < 4 };
    return select(tests, yes, no);
}
