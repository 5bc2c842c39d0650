// -T gs_6_0
struct Vertex { float4 color : COLOR; };

[maxvertexcount(300)]
void main(triangle Vertex input[2],
          inout PointStream<Vertex> points,
          inout LineStream<Vertex> lines,
          TriangleStream<Vertex> triangles) {}
