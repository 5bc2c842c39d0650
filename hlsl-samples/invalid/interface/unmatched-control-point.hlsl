// -T hs_6_0
struct Corner { float3 position : POSITION; };
struct Other { float3 normal : NORMAL; };

void constants(InputPatch<Other, 2> corners, out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main(InputPatch<Corner, 2> corners) {}
