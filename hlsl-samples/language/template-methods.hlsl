// -T ps_6_0
// -T ps_6_0 -Od
// -T ps_6_9
// Function and struct templates, specializations, and defaults.
template <typename T, int Count = 2> struct Stack {
    T items[Count];
    uint size;
    void push(T item) { items[size++] = item; }
    T top() { return items[size - 1]; }
    template <typename U> U first() { return (U)items[0]; }
};

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> T pick(T a, T b) { return a; }
template <> int pick<int>(int a, int b) { return b; }
template <typename T, int N> T last(vector<T, N> v) { return v[N - 1]; }
template <typename Source> float4 fetch(Source source, int at) { return source[at]; }

Buffer<float4> typed;
StructuredBuffer<float4> structured;

float4 main(float4 a : A, float3 b : B, int2 c : C) : SV_Target {
    Stack<float2> stack = (Stack<float2>)0;
    stack.push(a.xy);
    stack.push(a.zw);
    float fetched = Factorial<3>::value == 6 ? fetch(typed, c.x).x : fetch(structured, c.y).x;
    return float4(stack.top().y + stack.first<float>(), pick(b.x, b.y) + pick(c.x, c.y), last(b), fetched);
}
