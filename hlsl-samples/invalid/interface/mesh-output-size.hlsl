// -T ms_6_5
struct Vertex { float4 data[9] : DATA; };

[numthreads(32, 1, 1)]
[outputtopology("line")]
void main(out vertices Vertex vertices[256]) {}
