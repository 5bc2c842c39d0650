// -T vs_6_0
// An operand is dropped if none of its bits can reach the result.

uint2 main(uint2 a : A, uint2 b : B) : RESULT {
    uint packed = (a.x & 0xFFFF) | (a.y << 16);
    uint overlapping = (b.x & 0xFFFF) | (b.y << 15);
    return uint2(packed & 0xFFFF, overlapping & 0xFFFF);
}
