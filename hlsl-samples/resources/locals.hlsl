// -T ps_6_0
// -T ps_6_6
// -T ps_6_0 -Od
// Resources in locals, structs and statics, and a choice within one array.
Texture2D first, second, unused, layers[4][2];
SamplerState filter;
static Texture2D current;
struct Source { Texture2D image; SamplerState state; float4 at(float2 uv) { return image.Sample(state, uv); } };

float4 main(float2 uv : UV, uint3 ids : IDS) : SV_Target {
    Texture2D pair[2] = {first, second};
    float sum = 0;
    [unroll] for (int i = 0; i < 2; ++i) sum += pair[i].Load(ids.x).x;
    current = unused;
    current = second;
    Source source = {current, filter};
    Texture2D layer = layers[0][1];
    if (ids.y) layer = layers[ids.z][0];
    return float4(sum, source.at(uv).x, layer.Load(0).xy);
}
