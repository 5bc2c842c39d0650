// -T vs_6_0
// Two reads of a resource are one value only if no write lies between them.

RWBuffer<float> table;

float2 main(uint2 index : INDEX) : RESULT {
    float undisturbed = table[index.x] - table[index.x];
    float before = table[index.y];
    table[0] = 1;
    return float2(undisturbed, table[index.y] - before);
}
