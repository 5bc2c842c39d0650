// -T ps_6_0
// -T ps_6_6
// -T ps_6_9
// -T ps_6_0 -Od
// A `break` after code that depends on the wave stays a branch, which keeps that code in the loop.

Buffer<float4> lights;

float4 main(float4 color : COLOR, float2 uv : UV, nointerpolation uint index : INDEX) : SV_Target {
    while (true) {
        if (WaveReadLaneFirst(index) == index) {
            color.xy = WaveActiveSum(uv);
            break;
        }
    }
    for (uint i = 0; i < 2; i++) {
        if (uv.y > i) {
            color.z = WaveActiveMax(uv.x);
            break;
        }
    }
    return color;
}
