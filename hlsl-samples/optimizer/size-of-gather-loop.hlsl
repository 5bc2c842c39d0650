// -T vs_6_0
// The arithmetic for a variable register of a uniform makes this loop too large to unroll.
float4x4 transforms[8];
Texture2D heights;
SamplerState linearClamp;
void main(out float sums[2] : SUM) {
    for (uint i = 0; i < 2; ++i) sums[i] = mul(transforms[i], heights.GatherRed(linearClamp, 1)).y;
}
