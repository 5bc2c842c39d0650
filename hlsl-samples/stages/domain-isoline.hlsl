// -T ds_6_0
struct Knot { float4 position : SV_Position; float width : WIDTH; };

[domain("isoline")]
float4 main(float factors[2] : SV_TessFactor, float2 sway : SWAY, float2 along : SV_DomainLocation,
            const OutputPatch<Knot, 2> knots, out float width : WIDTH) : SV_Position
{
    width = knots[0].width / factors[1];
    return lerp(knots[0].position, knots[1].position, along.x) + float4(sway, 0, 0);
}
