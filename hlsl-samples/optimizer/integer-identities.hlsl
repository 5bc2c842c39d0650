// -T vs_6_0
// An integer operand that cancels or is absorbed is not read.

uint4 main(uint2 a : A, uint2 b : B, uint2 c : C) : RESULT {
    return uint4((a.x ^ a.y) ^ a.y, (b.x | b.y) & b.x, c.x & ~c.x, c.y % 1);
}
