// -T vs_6_9
// -T vs_6_9 -Od
// In 6.9 a vector stays in memory whole if a lane has a variable index, minimum precision, or no optimization.
void main(float4 a : A, float2 b : B, uint index : INDEX, out float3 picked : PICKED, out float2 patched : PATCHED,
          out min16float2 small[2] : SMALL)
{
    float4 doubled = a * 2;
    picked = float3(doubled[index], doubled.x, 0);
    float2 copy = b;
    copy.x = a.w;
    patched = copy;
    small[0].xy = 1;
    small[1].x = (min16float)b.y;
}
