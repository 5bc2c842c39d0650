// -T ms_6_5
// A `groupshared` array of vectors is not split by component: all of it counts, and a store to `w` is a source of `x`.

struct Vertex { float4 position : SV_Position; };

groupshared float4 values[8];

[numthreads(8, 1, 1)] [outputtopology("triangle")]
void main(uint thread : SV_GroupIndex, uint view : SV_ViewID, out vertices Vertex vertices_out[8]) {
    values[thread].w = view;
    SetMeshOutputCounts(8, 0);
    vertices_out[thread].position = values[3].x;
}
