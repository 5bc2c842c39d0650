// -T hs_6_1 -Qstrip_reflect
// hull.dxo is what DXC v1.9.2607 wrote for this. hull.v1.json is its dump in version 1 of the JSON form, and must stay
// readable as it is.
struct Input {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float2 detail : TEXCOORD1;
    min16float weights[2] : WEIGHT;
};

struct Output {
    float3 position : POSITION;
    nointerpolation uint layer : LAYER;
};

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float2 centre : CENTRE;
};

cbuffer Settings : register(b2, space1) { uint choice; };
Texture2D<float> heights[] : register(t4);

Patch constants(InputPatch<Input, 3> points) {
    float factor = points[0].weights[choice];
    Patch patch = { factor, factor, 1, points[1].position.w, points[2].uv };
    return patch;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Output main(InputPatch<Input, 3> points, uint id : SV_OutputControlPointID, uint view : SV_ViewID) {
    Output output = { points[id].position.xy, heights[choice][uint2(points[id].uv.x, points[id].detail.x)], view };
    return output;
}
