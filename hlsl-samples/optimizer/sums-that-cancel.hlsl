// -T ps_6_0
// Sums of floats are regrouped, so a term that cancels is no dependence.

float2 main(float a : A, float x : X) : SV_Target {
    return float2((1 - (x + 0.25)) + x, a * x - a * (x + 1));
}
