// -T vs_6_0
// `(x & 255) ^ x` has no low bits, so it is never 3.

float2 main(uint x : X, float a : A) : RESULT {
    uint high = (x & 255) ^ x;
    return float2(high, high == 3 ? a : 0);
}
