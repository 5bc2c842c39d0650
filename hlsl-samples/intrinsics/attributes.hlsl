// -T ps_6_1
// -T ps_6_1 -Od
// An evaluated attribute is neither usage nor dependence, but the other arguments are.
float4 main(float4 color : COLOR, nointerpolation float2 corner : CORNER, int3 at : AT,
            float3 weights : SV_Barycentrics) : SV_Target {
    return float4(EvaluateAttributeCentroid(color.x), EvaluateAttributeAtSample(color.y, at.x),
                  EvaluateAttributeSnapped(color.zw, at.yz).x, GetAttributeAtVertex(corner, 1).y * weights.y);
}
