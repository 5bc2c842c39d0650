// -T hs_6_0
struct Corner { float3 position : POSITION; };

void constants(InputPatch<Corner, 3> corners, inout float extra : EXTRA, out float edges[2] : SV_TessFactor) {}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
void main(InputPatch<Corner, 2> corners,
          InputPatch<Corner, 2> again) {}
