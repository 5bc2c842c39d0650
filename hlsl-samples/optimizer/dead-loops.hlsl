// -T vs_6_0
// A loop with no effect and no used result goes, even if it might never end.

Buffer<uint> links;

float main(uint start : START, float a : A) : RESULT {
    uint node = start;
    [loop] while (node != 0) node = links[node];
    return a;
}
