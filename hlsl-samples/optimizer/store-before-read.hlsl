// -T cs_6_0
// For all that LLVM knows, the second load reads the `groupshared` array. So the first store stays, with its buffer.

StructuredBuffer<float> first, second;
groupshared float values[2];

[numthreads(1, 1, 1)]
void main() {
    values[0] = first[0];
    values[0] = second[0];
}
