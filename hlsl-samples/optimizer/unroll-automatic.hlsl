// -T vs_6_0
// -T vs_6_0 -O2
// Only -O3 unrolls a loop with no attribute, and only if the result is small.

float2 main(float small[4] : SMALL, float large[16] : LARGE) : RESULT {
    float2 sum = 0;
    for (int i = 0; i < 4; ++i) sum.x += small[i];
    for (int j = 0; j < 16; ++j) sum.y += sin(large[j]) * cos(sum.y);
    return sum;
}
