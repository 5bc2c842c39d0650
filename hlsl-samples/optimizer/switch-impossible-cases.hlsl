// -T vs_6_0
// A case that the known bits of the selector rule out is dropped.

Buffer<float> even, odd;

float main(uint selector : SELECTOR, float3 a : A) : RESULT {
    switch (selector & 6) {
    case 2: return even[0] * a.x;
    case 3: return odd[0] * a.y;
    default: return sin(a.z);
    }
}
