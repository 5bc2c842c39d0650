// -T vs_6_0
struct Output { float4 position : SV_Position; };

Output main(float2 corner : CORNER)
{
    Output output;
    output.position.xy = corner;
    return output;
}
