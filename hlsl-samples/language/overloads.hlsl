// -T ps_6_0
// -T ps_6_0 -HV 2018
// Each overload reads another input, so the tables show which one is chosen.
static float4 inputs;

float pick(int x) { return inputs.x; }
float pick(float x) { return inputs.y; }
float pick(float3 x) { return inputs.z; }

// The intrinsic wins although this fits exactly.
float saturate(float x) { return inputs.w; }

float early(uint x) { return pick(x); }
float pick(uint x) { return inputs.w; }

float4 main(float4 a : A, float b : B) : SV_Target {
    inputs = a;
    return float4(early(1), pick((half)1), pick(int3(1, 2, 3)), saturate(b));
}
