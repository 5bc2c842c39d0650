// -T vs_6_0
// -T vs_6_0 -Od
// A switch on a constant keeps its case and those that it falls into.

Buffer<float> first, second, third;

float main(float3 a : A) : RESULT {
    int mode = 1;
    float sum = 0;
    switch (mode) {
    case 0: sum += first[0] * a.x;
    case 1: sum += second[0] * a.y;
    case 2: sum += a.z; break;
    default: sum += third[0];
    }
    return sum;
}
