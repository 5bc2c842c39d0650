// -T vs_6_0
// `if (a) if (b)` becomes one branch on `a & b`, if `b` is cheap.

float4 main(float2 a : A, float2 test : TEST) : RESULT {
    float chosen = a.x;
    if (test.x > 0) {
        if (test.y > 0) chosen = a.y;
    }
    return float4(chosen, a, test.y);
}
