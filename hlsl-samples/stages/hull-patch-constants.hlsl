// -T hs_6_1
// -T hs_6_1 -pack-optimized
struct Corner { float3 position : POSITION; float density : DENSITY; };
struct Bent { float3 position : POSITION; };
struct Constants { float2 center : CENTER; float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };

Constants constants(InputPatch<Corner, 4> corners, OutputPatch<Bent, 4> bent, uint patch : SV_PrimitiveID)
{
    Constants result;
    result.center = bent[0].position.xy + bent[2].position.xy;
    [unroll] for (int edge = 0; edge < 4; edge++)
        result.edges[edge] = corners[edge].density;
    result.inside[0] = result.inside[1] = patch;
    return result;
}

[domain("quad")]
[partitioning("fractional_odd")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Bent main(InputPatch<Corner, 4> corners, uint index : SV_OutputControlPointID, uint view : SV_ViewID)
{
    Bent result = { corners[index].position + float3(view, 0, 0) };
    return result;
}
