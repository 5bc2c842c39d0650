// -T hs_6_0
// Once the loop is unrolled all indices are constants, so each element of the shared array has its own sources.

struct Point { float3 position : POSITION; };
struct Factors { float edges[2] : SV_TessFactor; };

static float shared_values[2];

Factors factors() {
    Factors result = { shared_values[0], shared_values[1] };
    return result;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> patch, uint id : SV_OutputControlPointID) {
    float sources[2] = { patch[id].position.x, patch[id].position.y };
    [unroll] for (uint i = 0; i < 2; ++i) {
        shared_values[i] = sources[i];
    }
    return patch[id];
}
