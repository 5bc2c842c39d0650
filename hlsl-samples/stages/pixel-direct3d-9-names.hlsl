// -T ps_6_0 -Gec
struct Output { float4 color : COLOR1; float depth : Depth; };

Output main(float4 position : VPOS, float face : VFACE)
{
    Output result = { position * face, position.z };
    return result;
}
