// -T vs_6_0
// Both sides of the loop's guard load the same register, which is hoisted although a store comes first.
float4x4 steps;
static float3 total = float3(1.5, 1, 0);
static uint2 marks[2];
void main(float fog : FOG, float2 uv : UV, uint id : ID, out float3 sum : SUM, out float2 shifted : SHIFTED) {
    int count = 0;
    while (count < 5 && (int)(saturate(fog) * 15) >= 0) {
        ++count;
        total -= float3(1, 0.25, 0.5) + steps[1].xwz;
    }
    marks[id % 2] |= 1;
    sum = total;
    shifted = steps[0].xy + uv.yy;
}
