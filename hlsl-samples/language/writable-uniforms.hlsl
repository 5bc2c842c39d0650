// -T ps_6_0 -Gec
// -T ps_6_0 -Gec -Od
// Under -Gec a uniform that is assigned to becomes a variable.
float overwritten;
cbuffer Partly { float4 color; float2x2 turn; };
void set(out float target, float value) { target = value; }

float4 main(float4 a : A) : COLOR {
    set(overwritten, a.x);
    color.y = a.y;
    turn._12 += a.z;
    return float4(overwritten, color.xy, turn._12);
}
