// -T ps_6_0
// A branch goes if nothing in it matters, and here a wave operation with no used result does not.

float main(float2 test : TEST, float a : A, float b : B) : SV_Target {
    [branch] if (test.x > 0) WaveActiveSum(b);
    [branch] if (test.y > 0) discard;
    return a;
}
