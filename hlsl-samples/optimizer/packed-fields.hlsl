// -T vs_6_0
// Unpacking one field of a word needs none of the others, and `&` of Booleans stays Boolean.
uint3 main(uint4 a : A, uint2 b : B, uint n : N) : RESULT
{
    uint word = 1u << 24 | a.y << 16 | 1u << 8 | a.w;
    uint64_t wide = (uint64_t)b.x << 32 | b.y;
    return uint3((word >> 8 & 255) + (word & 255), (uint)wide, (n > 9) & (n < 3));
}
