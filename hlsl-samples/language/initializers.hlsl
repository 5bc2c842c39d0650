// -T vs_6_0
// -T vs_6_0 -Od
// Initializer lists, flattening casts, static variables and default arguments.
struct Inner { float2 uv; int id; };
struct Outer { Inner inner[2]; float2x2 turn; };
float4 tint;
static float4 scaled = tint * 2;
static const Inner table[] = {0, 1, 2, {{3, 4}, 5}};

float count(float step = 1) { static float total = 0; return total += step; }

void main(float4 a : A, float4 b : B, uint i : I, out float4 position : SV_Position, out float3 rest : REST) {
    Outer outer = {a, b.xy, b.zw, a.yx};
    float flat[10] = (float[10])outer;
    Outer same = (Outer)a.w;
    count(a.z);
    position = float4(flat[3], outer.turn._21, same.inner[1].uv.x, count());
    rest = float3(table[i].uv.y, table[1].id, scaled.x);
}
