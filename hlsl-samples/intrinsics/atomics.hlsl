// -T ps_6_6
// -T ps_6_6 -Od
// Atomics, 64-bit atomics and counters, which show in the resource records.
struct Cell { uint count; uint64_t key; float depth; };
RWStructuredBuffer<Cell> cells, counted;
RWTexture2D<uint64_t> visibility;
RWTexture2D<uint> narrow;
RWByteAddressBuffer raw;
AppendStructuredBuffer<float2> appended;
ConsumeStructuredBuffer<uint> consumed;

uint4 main(uint4 a : A, uint4 b : B) : SV_Target {
    uint added, swapped;
    uint64_t greatest;
    float depth;
    InterlockedAdd(cells[a.x].count, a.y, added);
    InterlockedMax(visibility[a.zw], b.x, greatest);
    InterlockedOr(narrow[b.xy], 1);
    raw.InterlockedCompareExchange(b.y, b.z, 0, swapped);
    InterlockedCompareExchangeFloatBitwise(cells[0].depth, 0, b.w, depth);
    appended.Append(b.xy);
    return uint4(added, greatest, swapped + counted.IncrementCounter(), depth + consumed.Consume());
}
