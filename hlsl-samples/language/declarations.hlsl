// -T ps_6_0
// An anonymous member, an unbounded parameter, a local prototype, a function that is never defined, and an unused
// static whose initializer has an effect.
Texture2D textures[min(2, 3)];
RWStructuredBuffer<uint> slots;
static uint slot = slots.IncrementCounter();

struct Surface {
    struct { float rough, metal; };
    float alpha;
};

float first(Texture2D all[], int x) { return all[0].Load(int3(x, 0, 0)).x; }
float never();

float4 main(float4 a : A) : SV_Target {
    float later(float x);
    Surface surface = { a.xyz };
    if (false)
        return never();
    return float4(surface.metal, later(surface.alpha), first(textures, a.w), 0);
}

float later(float x) { return x; }
