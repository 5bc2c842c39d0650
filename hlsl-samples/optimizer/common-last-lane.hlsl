// -T vs_6_9
// In 6.9 a last lane that both arms insert is inserted after them, and calls on constant vectors are not evaluated.
Texture2D<float3> ramp;

float4 main(float3 color : COLOR, int3 texel : TEXEL, float2 a : A, out float kept : KEPT) : RESULT
{
    kept = a.x * saturate(float2(0, 2)).x;
    if (color.r > 0.9)
        return float4(ramp.Load(texel), 1);
    else
        return float4(color, 1);
}
