// -T vs_6_0
struct Vertex { float3 position : POSITION; float2 uv; };

float4 main(Vertex vertex) { return 0; }
