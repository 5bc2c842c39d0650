// -T ps_6_0
float4 main(uint2 pixel : PIXEL) : SV_Target {
    Texture2D sky;
    return sky[pixel];
}
