// -T ps_6_0
// -T ps_6_0 -Od
// The test for NaN is folded to false by the optimizer alone.

float main(float x : X, float a : A, float b : B) : SV_Target {
    return x != x ? a : b;
}
