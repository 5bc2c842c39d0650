// -T vs_6_0
// The bound of an inner loop becomes constant once the loop around it is unrolled.

float4 main(float4 a : A) : RESULT {
    float4 sums = 0;
    [unroll] for (int i = 0; i < 4; ++i) {
        [unroll] for (int j = 0; j < i; ++j) sums[i] += a[j];
    }
    return sums;
}
