// -T vs_6_0
// -T vs_6_6
// -T vs_6_0 -Od
// The inner loop returns to its header from two places, and is copied whole for each iteration of the outer one.

StructuredBuffer<uint> next;
RWBuffer<uint> marks;

float main(uint start : START, float limit : LIMIT) : O {
    uint node = start;
    [unroll] for (uint i = 0; i < 2; i++) {
        [loop] while (marks[node] > i) {
            if (limit > 0) node = next[node];
        }
    }
    return node;
}
