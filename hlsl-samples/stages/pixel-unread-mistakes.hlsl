// -T ps_6_1
// The validator sees only the reads that survive.
float4 main(float view : SV_ViewID, float4 color : COLOR) : SV_Target {
    float4 unused = view + GetAttributeAtVertex(color, 0);
    return color;
}
