// -T ms_6_5
// -T ms_6_5 -D TWICE
struct Vertex { float4 position : SV_Position; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint id : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    if (id == 0) SetMeshOutputCounts(3, 1);
    corners[id].position = id;
#ifdef TWICE
    SetMeshOutputCounts(3, 1);
#endif
    triangles[0] = uint3(0, 1, 2);
}
