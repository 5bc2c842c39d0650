// -T hs_6_0
// The two functions of a hull shader share a static array, but each has its own static scalar.

struct Point { float3 position : POSITION; };
struct Factors {
    float edges[2] : SV_TessFactor;
};

static float shared_values[2];
static float own_value;

Factors factors() {
    Factors result = { shared_values[0], own_value };
    return result;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> patch, uint id : SV_OutputControlPointID) {
    shared_values[0] = patch[id].position.x;
    own_value = patch[id].position.y;
    Point result = { patch[id].position.zzz };
    return result;
}
