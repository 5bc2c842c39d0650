// -T vs_6_9
// Each lane of `asfloat` is taken from its source, however many there are.

float4 main(uint4 bits : BITS) : RESULT {
    return float4(asfloat(bits.xy), asfloat(bits.zw).y, 0);
}
