// -T ps_6_0
// -T ps_6_9 -enable-16bit-types
#include <dx/linalg.h>
#include <vector_utils>
#include <type_traits>

template <typename T> typename hlsl::enable_if<hlsl::is_signed<T>::value, T>::type either(T a, T b) { return a; }
template <typename T> typename hlsl::enable_if<!hlsl::is_signed<T>::value, T>::type either(T a, T b) { return b; }

float4 main(float4 a : A, uint2 b : B) : SV_Target {
    float first = hlsl::is_arithmetic<float2>::value ? a.w : hlsl::slice<1>(a).x;
    return float4(hlsl::slice<1, 2>(a), either(b.x, b.y), either(first, a.w));
}
