// -T vs_6_0
struct Output
{
    float3 position : SV_Position;
    int layer : SV_RenderTargetArrayIndex;
    double time : TIME;
};

Output main() { return (Output)0; }
