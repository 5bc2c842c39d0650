// -T ps_6_0
// A swizzle of a scalar costs two shuffles, which is too much to compute ahead of the branch.

float4 main(float4 a : A, float s : S, float c : C) : SV_Target {
    float4 result = a;
    if (c > 0) result = s.xxxx;
    return result;
}
