// -T ps_6_0
// A zero weight drops an operand of `mad` and `lerp`, and a texture with it, but no operand of `dot`.

Texture2D<float> detail;

float4 main(float4 a : A, float2 b : B, nointerpolation int2 texel : TEXEL) : SV_Target {
    return float4(mad(a.x, 0, a.y), lerp(a.z, a.w, 0), dot(b, float2(1, 0)), detail[texel] * 0);
}
