// -T gs_6_0
// The loop is small enough to unroll only because one address serves all components of a matrix.
struct Corner { float4 position : SV_Position; float weight : WEIGHT; };
struct Vertex { float4 position : SV_Position; float3x4 frames[3] : FRAME; };
[maxvertexcount(1)]
void main(point Corner corners[1], inout PointStream<Vertex> stream) {
    float2 scales[3] = { float2(2, 3), float2(4, 5), corners[0].weight.xx };
    Vertex vertex;
    vertex.position = 0;
    for (uint i = 0; i < 3; ++i)
        vertex.frames[i] = float3x4(corners[0].weight.xxxx, scales[i].yyyy, corners[0].position);
    stream.Append(vertex);
}
