// -T hs_6_0
void constants(out float edges[3] : SV_TessFactor) { edges[0] = edges[1] = edges[2] = 1; }

[domain("quad")]
[partitioning("integer")]
[outputtopology("line")]
[outputcontrolpoints(4)]
[patchconstantfunc("constants")]
void main() {}
