// -T ps_6_8
// -T ps_6_8 -Od
// Samples, gathers, loads and queries, with their status and their optional arguments.
Texture2D image;
Texture2D<uint> raw;
Texture2DArray<float> shadows;
TextureCubeArray cubes;
Texture2DMS<float4> samples;
RWTexture2DMS<float4> writable;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
SamplerState filter;
SamplerComparisonState compare;

void main(float4 a : A, float4 b : B, int4 c : C, int4 d : D, out float4 targets[5] : SV_Target) {
    uint status, width, height, levels;
    image.GetDimensions(c.x, width, height, levels);
    feedback.WriteSamplerFeedback(image, filter, a.xy);
    targets[0] = image.GatherGreen(filter, a.xy, c.xy, c.zw, d.xy, d.zw);
    targets[1].x = shadows.GatherCmp(compare, a.xyz, b.x, int2(1, 1), status).y;
    targets[1].yzw = float3(CheckAccessFullyMapped(status), width, levels);
    targets[2] = float4(image.SampleGrad(filter, a.zw, b.xy, b.zw).x, cubes.SampleBias(filter, a, b.y, b.z).x,
                        shadows.SampleCmpLevel(compare, b.xyz, a.x, a.y), image.CalculateLevelOfDetail(filter, b.zw));
    targets[3] = float4(image.mips[c.z][d.xy].x, samples.sample[c.w][d.zw].y, samples.GetSamplePosition(c.y));
    targets[4] = float4(raw.GatherRaw(filter, a.yz).x, writable.sample[d.x][c.xy].x,
                        shadows.SampleCmpBias(compare, a.xyz, b.w, b.x), image.Load(c.xyz, int2(1, 0), status).x);
}
