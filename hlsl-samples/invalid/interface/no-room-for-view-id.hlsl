// -T ps_6_1
float main(float4 data[32] : DATA, uint view : SV_ViewID) : SV_Target { return view; }
