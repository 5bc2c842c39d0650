// -T vs_6_0
// -T vs_6_0 -Zpr -pack-optimized
// -T vs_6_2 -enable-16bit-types
// -T vs_6_0 -validator-version 1.4
// Base classes, empty structs, arrays of structs, matrices and inherited semantics and modifiers.
struct Nothing {};
struct Base { float3 normal : NORMAL; };
struct Light { float power; half2 cone[2]; };

struct Varyings : Base
{
    Nothing nothing;
    float4 position : sv_position;
    centroid Light lights[2] : LIGHT3;
    row_major float2x3 frame : FRAME;
    min16uint layer : LAYER007;
};

Varyings main(float3x4 world : WORLD, float4 position : SV_Position, uint id : SV_InstanceID, inout float2 uv : TEXCOORD)
{
    Varyings result = (Varyings)0;
    result.position = float4(mul(world, position), 1);
    result.lights[1].cone[0].y = position.w;
    result.frame = (float2x3)world;
    result.layer = id;
    return result;
}
