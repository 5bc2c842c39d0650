// -T vs_6_0
// -T vs_6_9
// A static array that is never stored to reads as zero, unless it was split by component.
static float scalars[3];
static float2 vectors[3];

float3 main(uint3 index : INDEX, float a : A) : RESULT
{
    return float3(scalars[index.x], vectors[index.y].x, vectors[index.z].y > 0 ? a : 1);
}
