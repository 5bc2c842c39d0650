// -T hs_6_0
// -T hs_6_0 -Od
// -T hs_6_0 -D TRIANGLES
struct Point { float4 raw : RAW; float2 scale : SCALE; };
#ifdef TRIANGLES
#define DOMAIN "tri"
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 extra : EXTRA; };
Factors constants(InputPatch<Point, 4> patch) {
    float3 edges;
    Factors factors;
    ProcessTriTessFactorsMax(patch[0].raw.xyz, patch[1].scale.x, edges, factors.inside, factors.extra.x);
    factors.edges = (float[3])edges;
    factors.extra.yz = 0;
    return factors;
}
#else
#define DOMAIN "quad"
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float2 extra : EXTRA; };
Factors constants(InputPatch<Point, 4> patch) {
    float4 edges;
    float2 inside, unrounded;
    Process2DQuadTessFactorsAvg(patch[0].raw, patch[1].scale, edges, inside, unrounded);
    Factors factors = {edges, inside, unrounded};
    return factors;
}
#endif

[domain(DOMAIN)] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 4> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
