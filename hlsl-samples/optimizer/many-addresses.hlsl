// -T vs_6_0
// -T vs_6_0 -D LENGTH=2
// LLVM follows only 20 addresses within a local. Past that, a store to an output may have changed the array, so what was
// stored before it is not forwarded to what is loaded after it.

#ifndef LENGTH
#define LENGTH 6
#endif

void main(float a : A, float b : B, uint i : I, out float first : FIRST, out float second : SECOND) {
    float2x2 matrices[LENGTH];
    [unroll] for (uint n = 0; n < LENGTH; ++n) {
        matrices[n] = float2x2(a, b, n, 1);
    }
    first = matrices[i]._22;
    second = matrices[1]._11;
}
