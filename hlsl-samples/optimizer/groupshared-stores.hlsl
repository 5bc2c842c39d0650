// -T cs_6_0
// A store to a groupshared array stays even if nothing loads it, unlike one to a static array.

Buffer<float> for_shared : register(t0);
Buffer<float> for_static : register(t1);
groupshared float shared_values[8];
static float static_values[8];

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    shared_values[thread] = for_shared[thread];
    static_values[thread] = for_static[thread];
}
