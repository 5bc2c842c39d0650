// -T vs_6_0
float4 plane;

[clipplanes(plane)]
float4 main() : COLOR { return 0; }
