// -T ps_6_0 -HV 2018
// -T ps_6_0 -HV 2021
// -T ps_6_0 -HV 2021 -Od
// Whether `&&`, `||` and `?:` evaluate both sides decides which resources stay.
RWStructuredBuffer<uint> first, second, third;
static const bool enabled = false;

bool mark(RWStructuredBuffer<uint> marks, uint at) { marks[at] = 1; return at > 3; }

float4 main(uint4 a : A) : SV_Target {
    bool both = enabled && mark(first, a.x);
    bool either = !enabled || mark(second, a.y);
    bool chosen = enabled ? mark(third, a.z) : a.w > 1;
    return float4(both, either, chosen, a.x > 1 && a.y > 2);
}
