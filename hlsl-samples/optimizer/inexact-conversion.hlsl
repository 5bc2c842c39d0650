// -T vs_6_0
// A float cannot hold every `uint`, so the comparison stays one of floats, and tells nothing about the integer.

float2 main(uint count : COUNT, float a : A) : RESULT {
    float result = 1;
    [branch] if ((float)count < 0.5) {
        result = count * a;
    }
    return float2(result, (float)count == 0.5 ? a : 2);
}
