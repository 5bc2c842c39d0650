// -T as_6_5 -enable-16bit-types
struct Header { double time; half scale; };
struct Payload : Header { half3 tint; bool visible; float2x3 frame; uint meshlets[5]; };
groupshared Payload payload;

[numthreads(5, 1, 1)]
void main(uint thread : SV_GroupThreadID)
{
    payload.meshlets[thread] = thread;
    DispatchMesh(5, 1, 1, payload);
}
