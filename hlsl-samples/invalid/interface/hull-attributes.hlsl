// -T hs_6_0
void constants(out float edges[3] : SV_TessFactor) {}

[domain("triangle")]
[maxtessfactor(100)]
[outputcontrolpoints(40)]
[patchconstantfunc("constants")]
void main() {}
