// -T ps_6_0
// -T ps_6_0 -Od
// Arguments are evaluated from right to left, and a buffer's element is loaded where it is copied.
struct Light { float2 position; float range; };
StructuredBuffer<Light> lights;
RWBuffer<uint> marks;

float accumulate(inout float sum, float term) { return sum += term; }
float first(float a, float b) { return a; }

float4 main(float4 a : A, float4 b : B, uint index : INDEX) : SV_Target {
    float4 result = b;
    float sum = 0;
    result.x = first(accumulate(sum, a.x), accumulate(sum, a.y));
    Light light = lights[index];
    [branch] if (a.z > 0) { marks[0] = 1; result.y = light.range; }
    [branch] if (a.w > 0) { marks[1] = 1; result.z = light.range; }
    return result;
}
