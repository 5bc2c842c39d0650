// One of each kind of declaration and statement.
#define FIELD(type, name) type name : TEXCOORD
#if defined(FIELD) && 1 + 1 == 2
namespace outer { namespace inner { typedef float2 Pair, Pairs[2]; } }
#endif
using namespace outer;
using Count = unsigned int;
enum class Mode : uint { Off, On = 1 << 2, };
enum { Anonymous };
interface Shape { float area(); };
struct Base { uint low : 4, high : 4; };
struct Box : Base {
    FIELD(nointerpolation float, size);
    static const int limit = 3;
    float area();
    Box operator+(Box other) { return other; }
    float operator[](uint index) { return size; }
};
float Box::area() { return this.size * size; }
template <typename T, int N = 2> struct Array { T items[N]; };
template <typename T> struct Array<T, 1> { struct Item { T item; }; };
template <typename T> T first(T value) { typename Array<T, 1>::Item one; return value; }
template <> int first<int>(int value) { return 0; }
shared cbuffer Constants : register(b1, space2) { row_major float4x4 world : packoffset(c1); };
[[vk::binding(0, 1)]] Texture2D<unorm float4> maps[] : register(t3);
SamplerState point_sampler { Filter = MIN_MAG_MIP_POINT; };
sampler old_sampler = sampler_state { Texture = <maps>; };
float gain : GAIN <string label = "Gain";> = 1, bias;
static const vector<float, 2> corners[] = { vector<float, 2>(0, 1), { 2, 3 }, };
_Static_assert(sizeof(Count) == 4, "size");
technique10 Render { pass P0 { SetPixelShader(CompileShader(ps_4_0, main())); } }
float pair(void)[2] { float result[2] = { 1, 2 }; return result; }

[earlydepthstencil]
float4 main(in float2 uv : TEXCOORD0, uint id : SV_PrimitiveID) : SV_Target {
    struct Local { int value; } local = (Local)0;
    [unroll(4)] for (int i = 0, j = 1; i < j; ++i, --j) continue;
    while (bool more = uv.x > 1) uv.x -= 1;
    do { if (id) discard; else if (uv.y) break; else; } while (false);
    switch (id) { case 0: case 1: break; default: local.value++; }
    return ((float[4])world[0])[0].xxxx;
}
