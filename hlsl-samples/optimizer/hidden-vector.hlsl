// -T ps_6_8
// -T ps_6_9
// In 6.9 a sample hides its whole coordinate, so that one lane of it depends on all.
Texture2D colors;
SamplerState linearClamp;

float4 main(float2 uv : UV, out float across : SV_Target1) : SV_Target {
    across = uv.x;
    return colors.Sample(linearClamp, uv);
}
