// -T as_6_5
struct Payload { uint first; };

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    Payload payload = {group};
    if (group < 8) DispatchMesh(1, 1, 1, payload);
}
