// -T vs_6_0
// `[unroll(n)]` ends the loop after n iterations, whatever its test says.

float main(float terms[4] : TERMS, int count : COUNT) : RESULT {
    float sum = 0;
    [unroll(2)] for (int i = 0; i < count; ++i) sum += terms[i];
    return sum;
}
