// -T ms_6_5
struct Vertex { float4 color : COLOR; };
struct Primitive { linear float shade : SHADE; };

[numthreads(32, 1, 1)]
[outputtopology("line")]
void main(out vertices Vertex vertices[300],
          out primitives Primitive primitives[4],
          out indices uint3 lines[8]) {}
