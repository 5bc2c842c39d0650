// -T ps_6_0
// -T ps_6_0 -auto-binding-space 3
// Only survivors get registers. Texture buffers come last, and `$Globals` stays in space 0.
tbuffer Table { float4 row; };
Texture2D pair[2], fixed : register(t1), unused : register(t0), single;
Buffer<float4> elsewhere : register(space2);
Texture2D everything[] : register(t4, space1);
cbuffer Frame { float4 tint; };
float4 loose;

float4 main(uint index : INDEX) : SV_Target
{
    return row + pair[index].Load(0) + fixed.Load(0) + single.Load(0) + elsewhere[0] + everything[index].Load(0)
        + tint + loose;
}
