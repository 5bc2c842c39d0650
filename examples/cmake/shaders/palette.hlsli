static const float4 ZENITH = float4(0.1, 0.3, 0.8, 1);
static const float4 HORIZON = float4(0.8, 0.9, 1.0, 1);
