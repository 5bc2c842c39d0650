// -T as_6_5
struct Payload { float4 data[2100]; };
groupshared Payload payload;

[numthreads(1, 1, 1)]
void main() { DispatchMesh(1, 1, 1, payload); }
