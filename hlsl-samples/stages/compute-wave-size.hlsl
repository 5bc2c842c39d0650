// -T cs_6_8
RWBuffer<uint> counts;

[numthreads(8, 4, 2)]
[WaveSize(16, 64, 32)]
void main(uint2 thread : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    counts[thread.x] = index;
}
