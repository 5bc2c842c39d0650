struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Varyings vertex(uint id : SV_VertexID) {
    float2 uv = float2(id & 2, (id << 1) & 2);
    Varyings o = { float4(uv * 2 - 1, 0, 1), uv };
    return o;
}

float4 pixel(float2 uv : TEXCOORD0) : SV_Target {
    return float4(uv, 0, 1);
}
