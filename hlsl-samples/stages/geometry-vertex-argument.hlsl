// -T gs_6_0 -Od
// -T gs_6_6 -Od
// -T gs_6_6
// Under -Od from shader model 6.6, passing the vertices to a function reads all of them.
struct Vertex { float4 position : SV_Position; float2 uv : UV; };

float middle(Vertex corners[3]) { return corners[1].uv.x; }

[maxvertexcount(1)]
void main(triangle Vertex corners[3], inout PointStream<Vertex> stream) { stream.Append((Vertex)middle(corners)); }
