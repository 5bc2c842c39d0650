// -T vs_6_6
// An output is stored between the two handles, so the loop makes its own, and is too large to unroll.
TextureCube skies[] : register(t0, space1);
SamplerState linearClamp;
float4x4 levels[2];
void main(out float first : FIRST, out float lights[4] : LIGHT) {
    first = skies[1].SampleLevel(linearClamp, 0, 1).z;
    for (uint i = 0; i < 4; ++i) lights[i] = skies[1].SampleLevel(linearClamp, float3(0, 2, 0), levels[1][i].b).x;
}
