// -T ps_6_0
// The operand of a derivative is hidden from the optimizer, so terms do not cancel through it.

float4 main(float2 a : A, float2 b : B) : SV_Target {
    float hidden = a.x + a.y, plain = b.x + b.y;
    return float4(hidden - a.x, plain - b.x, ddx(hidden), abs(plain));
}
