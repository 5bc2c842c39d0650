// -T vs_6_0
// Masks and shifts fix some bits, which can settle a later mask or comparison.

uint4 main(uint4 a : A, uint2 b : B) : RESULT {
    return uint4((a.x << 4) & 15, (a.y & 255) >> 8, (a.z & 3) < 4 ? b.x : b.y, (a.w << 4) & 31);
}
