// -T ps_6_0
// -T ps_6_0 -Od
// The records of members follow how and where each is used: later calls first, then methods, then the entry function.
struct Maps {
    Texture2D first, second, third;
    Texture3D volume;
    float4 both(int3 at) { return first.Load(at) + second.Load(at); }
};
float4 tint;
cbuffer Material {
    Texture2D before;
    Maps direct : register(t10), passed : register(t20), owner : register(t30), inner : register(t40);
    Texture2D after;
};
ConstantBuffer<Maps> view;

float4 fetch(Texture2D image, int3 at) { return image.Load(at); }
float4 fetch_both(Maps maps, int3 at) { return maps.first.Load(at) + maps.third.Load(at); }
float4 nested(int3 at) { return inner.first.Load(at) + fetch(inner.second, at) + inner.third.Load(at) + after.Load(at); }

float4 main(int4 at : AT) : SV_Target {
    float4 sum = before.Load(at.xyz) + direct.first.Load(at.xyz) + direct.volume.Load(at) + direct.second[at.xy];
    sum += fetch(direct.third, at.xyz) + fetch_both(passed, at.xyz) + owner.both(at.xyz) + nested(at.xyz);
    return tint * sum + view.first.Load(at.xyz) + view.volume.Load(at) + view.first[at.xy];
}
