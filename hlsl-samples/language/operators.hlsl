// -T vs_6_0
// -T vs_6_6 -Od
// Overloaded operators, namespaces, enumerations and inheritance.
namespace math {
struct Complex {
    float re, im;
    Complex operator+(Complex other) { Complex sum = {re + other.re, im + other.im}; return sum; }
    Complex operator*(float scale) { Complex scaled = {re * scale, im}; return scaled; }
    bool operator<(Complex other) { return re < other.re; }
    float operator[](int part) { return part == 0 ? re : im; }
    float operator()(float t) { return re + t; }
};
namespace detail { static const int imaginary = 1; }
}
using namespace math;
using Pair = float2;

enum class Channel : uint { Red, Green = 2, Blue };
struct Base { float weight; float get() { return weight; } static float twice(float x) { return 2 * x; } };
struct Derived : Base { float bias; float get() { return Base::get() + this.bias; } };

float4 main(Pair p : P, Pair q : Q, float4 r : R, out float2 extra : EXTRA) : SV_Position {
    Complex a = {p}, b = {q};
    Derived derived = {r.x, r.y};
    extra = float2(((Base)derived).get(), Base::twice(derived.get()));
    return float4((a + b)[detail::imaginary], (a * r.w).im, a < b, b(r[(uint)Channel::Green]));
}
