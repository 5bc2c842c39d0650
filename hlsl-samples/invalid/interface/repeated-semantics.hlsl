// -T vs_6_0
struct Vertex
{
    float4x4 world : TEXCOORD0;
    float2 uv : TexCoord2;
    uint id : SV_VertexID;
};

void main(Vertex vertex,
          uint id : SV_VertexID) {}
