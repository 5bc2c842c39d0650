// -T ps_6_0
// -T ps_6_0 -Od
// -T ps_6_0 -HV 2018
// In a condition `?:` is branches, and a constant that changes nothing leaves `[branch]` on the other operand.
static const bool enabled = true;

float4 main(float4 a : A, float4 b : B, float4 c : C) : SV_Target {
    float4 result = 0;
    if (a.x > 1 ? true : a.w > 0) result.x = b.x;
    [branch] if (c.x > 0 && enabled) result.y = b.y;
    [branch] if (c.y > 0 || !enabled) result.z = b.z;
    result.w = (c.z > 0 ? a.y > 2 : a.z > 2) ? b.w : c.w;
    return result;
}
