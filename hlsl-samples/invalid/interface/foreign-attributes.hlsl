// -T ps_6_0
[numthreads(8, 8, 1)]
[shader("compute")]
void main() {}
