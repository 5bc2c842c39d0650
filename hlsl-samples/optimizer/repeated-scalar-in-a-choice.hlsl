// -T ps_6_0
// A constructor that repeats a scalar is four insertions, where a conversion to a vector is one splat.

float4 main(float4 b : B, float s : S, float c : C) : SV_Target {
    return c > 0 ? b : float4(s, s, s, s);
}
