// -T cs_6_0 -Vd -validator-version 0.0
// -T cs_6_6 -opt-disable lifetime-markers -opt-enable gvn -opt-disable licm
// Version 0.0 has the newest PSV0, which records the groupshared memory.
groupshared float3 cache[10];
RWBuffer<float> results;

[numthreads(10, 1, 1)]
void main(uint id : SV_GroupIndex) {
    cache[id] = id;
    GroupMemoryBarrierWithGroupSync();
    results[id] = dot(cache[9 - id], 1);
}
