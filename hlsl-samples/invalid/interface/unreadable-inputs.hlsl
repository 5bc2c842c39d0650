// -T ps_6_1 -D RESULT=view
// -T ps_6_1 -D RESULT=EvaluateAttributeCentroid(position)
// -T ps_6_1 -D RESULT=EvaluateAttributeCentroid(flat)
// -T ps_6_1 -D RESULT=GetAttributeAtVertex(color,0)
float4 main(float view : SV_ViewID, float4 position : SV_Position, nointerpolation float4 flat : FLAT,
            float4 color : COLOR) : SV_Target {
    return RESULT;
}
