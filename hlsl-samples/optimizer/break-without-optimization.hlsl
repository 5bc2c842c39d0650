// -T ps_6_0 -Od
// In a pixel shader `break` starts as a branch that might continue. It leaves phis behind for the untouched lanes.

float4 main(float4 color : COLOR, float limit : LIMIT, nointerpolation uint count : COUNT, out float4 other : SV_Target1) : SV_Target {
    other = color;
    for (uint i = 0; i < count; i++) {
        if (color.y > limit) break;
        color.y += 0.5;
    }
    uint steps = 0;
    [unroll] for (;;) {
        if (steps == 2) break;
        other.x += limit;
        steps++;
    }
    return color;
}
