// -T ps_6_0
// -T ps_6_0 -Od
// `precise` counts on locals and their fields, and on a function only for a scalar or struct variable that it returns.
struct Pair { precise float exact; float loose; };
static precise float remembered;

precise float named(float x) { float product = x * 0; return product; }
precise float unnamed(float x) { return x * 0; }
precise float2 wide(float2 x) { float2 product = x * 0; return product; }
float passed(precise float x) { return x; }

void main(float4 a : A, float4 b : B, out float4 first : SV_Target0, out float4 second : SV_Target1) {
    Pair pair = {b.xy * 0};
    remembered = b.z * 0;
    first = float4(named(a.x), unnamed(a.y), wide(a.zw));
    second = float4(pair.exact, pair.loose, remembered, passed(b.w * 0));
}
