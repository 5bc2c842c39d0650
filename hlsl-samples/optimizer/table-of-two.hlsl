// -T vs_6_0
// A test that holds for both entries of a table becomes a test of the index.
static const float4 limits[2] = { float4(1, 2, 3, 4), float4(5, 6, 7, 8) };
float2 main(uint index : INDEX, float fallback : FALLBACK, float second : SECOND, uint side : SIDE) : RESULT {
    float half_step = 0.5;
    float scales[2] = { 0.25, half_step * 3 };
    return float2(limits[min(index, 1)].z > 0 ? 1 : fallback, scales[side % 2] > 0 ? 1 : second);
}
