// -T ps_6_5
// -T ps_6_6 -Od
RaytracingAccelerationStructure scene;
Buffer<float> opacity;

template <typename Query> void step(inout Query query, float cutoff) {
    if (opacity[query.CandidatePrimitiveIndex()] > cutoff) query.CommitNonOpaqueTriangleHit();
}

float4 main(float3 origin : ORIGIN, float3 direction : DIRECTION, float2 extra : EXTRA) : SV_Target {
    RayDesc ray = {origin, 0, direction, 100};
    RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
    while (query.Proceed()) step(query, extra.x);
    if (query.CommittedStatus() != COMMITTED_TRIANGLE_HIT) return extra.y;
    return float4(query.CommittedTriangleBarycentrics(), query.CommittedRayT(), query.CommittedObjectToWorld3x4()[1].w);
}
