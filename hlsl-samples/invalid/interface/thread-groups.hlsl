// -T cs_6_6
[numthreads(1, 1, 128)]
[WaveSize(24)]
float main() : RESULT { return 0; }
