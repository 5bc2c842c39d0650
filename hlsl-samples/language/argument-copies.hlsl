// -T ps_6_0
// -T ps_6_0 -Od
// Arguments that alias one another, convert on the way out, or are swizzles.
static float shared_value;
void swap(inout float a, inout float b) { float old = a; a = b; b = old; }
void set_both(out float a, out float b, float2 from) { a = from.x; b = from.y; }
float read_after_write(inout float alias, float value) { alias = value; return shared_value; }
void widen(out int2 whole, float2 from) { whole = from; }
void clear(float values[2]) { values[0] = 0; }

float4 main(float4 a : A, float4 b : B) : SV_Target {
    swap(a.x, a.w);
    float same;
    set_both(same, same, b.xy);
    shared_value = b.z;
    float seen = read_after_write(shared_value, b.w);
    widen(a.zy, a.yz);
    float values[2] = {a.y, a.z};
    clear(values);
    return float4(a.x, same, seen, values[0]);
}
