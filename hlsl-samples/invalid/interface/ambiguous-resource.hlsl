// -T ps_6_0
Texture2D day;
Texture2D night;

float4 main(uint2 pixel : PIXEL, bool is_dark : DARK) : SV_Target {
    Texture2D sky = day;
    if (is_dark) sky = night;
    return sky[pixel];
}
