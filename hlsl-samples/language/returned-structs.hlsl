// -T vs_6_0 -D SHADE=named
// -T vs_6_0 -D SHADE=named -Od
// -T vs_6_0 -D SHADE=read_back
// -T vs_6_0 -D SHADE=chained
// A call that the entry point returns stores to the outputs itself, unless it reads the variable that it returns.
struct Vertex { float4 position : SV_Position; float3 color : COLOR; };
RWBuffer<uint> marks;

Vertex named(int2 flags) {
    Vertex vertex = (Vertex)0;
    if (flags.x) { marks[0] = 1; vertex.color = 1; }
    return vertex;
}

Vertex read_back(int2 flags) {
    Vertex vertex = named(flags);
    vertex.position.xyz = vertex.color;
    return vertex;
}

Vertex chained(int2 flags) {
    if (flags.y) return named(flags);
    return (Vertex)2;
}

Vertex main(int2 flags : FLAGS) { return SHADE(flags); }
