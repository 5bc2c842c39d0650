// -T vs_6_0 -Od
// A field of an input with a variable index is read from memory everywhere.
struct Vertex { float4 weights : WEIGHTS; float3 position : POSITION; };

float3 main(Vertex vertex, uint bone : BONE) : RESULT {
    return float3(vertex.weights[bone], vertex.weights.x, vertex.position.y);
}
