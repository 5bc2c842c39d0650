// -T vs_6_0
// -T vs_6_0 -Od
// `[unroll]` makes row indices constant, and `[loop]` leaves them dynamic.

float2 main(float unrolled[3] : UNROLLED, float looped[3] : LOOPED) : RESULT {
    float2 sum = 0;
    [unroll] for (int i = 0; i < 3; ++i) sum.x += unrolled[i];
    [loop] for (int j = 0; j < 3; ++j) sum.y += looped[j];
    return sum;
}
