// -T ps_6_0
// -T ps_6_0 -Gis
// Fast-math ignores infinities and NaNs, so `x * 0`, `x - x`, `x / x` and `0 / x` need no `x`.

float4 main(float4 a : A) : SV_Target {
    return float4(a.x * 0, a.y - a.y, a.z / a.z, 0 / a.w);
}
