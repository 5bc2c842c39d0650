// -T ps_6_7
// -T ps_6_7 -Od
void main(float4 a : A, uint4 b : B, out float4 targets[4] : SV_Target) {
    WaveActiveMax(a.w);
    uint4 peers = WaveMatch(b.x);
    targets[0] = float4(WaveActiveSum(a.xy), WavePrefixProduct(a.z), WaveReadLaneAt(a.x, b.y));
    targets[1] = float4(WaveActiveBallot(b.z > 1).y, WaveActiveAllEqual(b.xy), WaveMultiPrefixSum(b.w, peers));
    targets[2] = float4(QuadReadAcrossX(a.yz), QuadAny(b.y), IsHelperLane());
    targets[3] = WaveIsFirstLane() ? ddx_fine(a) : fwidth(a.yxwz);
}
