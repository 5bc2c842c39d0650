// -T ps_6_0
struct Output
{
    float4 Color[4] : COLOR0;
    float2 motion : VELOCITY;
};

Output main() { return (Output)0; }
