// -T vs_6_0
// clang makes no code for an arm that a constant rules out. So the outputs are never read, and are stored in the loop.

#define QUALITY 1

void main(out float first[2] : FIRST, out float second[2] : SECOND, out float last : LAST) {
    [loop] for (uint i = 0; i < 2; ++i) {
        first[i] = second[i] = 1;
    }
    last = QUALITY < 2 ? 0 : first[0];
    if (QUALITY == 2) {
        last = second[1];
    }
}
