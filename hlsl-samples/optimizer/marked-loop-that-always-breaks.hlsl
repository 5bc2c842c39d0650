// -T ps_6_0
// The inner loop never repeats, so its `[unroll]` applies to nothing.

float main(float2 a : A) : SV_Target {
    do {
        if (a.x != 1) break;
        [unroll] for (int i = 0; i < 8; i++) {
            break;
        }
    } while (a.y > 0);
    return WaveActiveMax(a.x);
}
