// -T ps_6_6
// Specializations, substitution failure, template template parameters and a descriptor heap as an argument.
template <bool Condition, typename T> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };

template <typename T> static const bool is_vector = false;
template <typename T, int N> static const bool is_vector<vector<T, N> > = true;

template <typename T> typename EnableIf<is_vector<T>, float>::type last(T v) { return v[sizeof(T) / 4 - 1]; }
template <typename T> typename EnableIf<!is_vector<T>, float>::type last(T v) { return v; }

template <int N> float sum(float4 v) { return v[N - 1] + sum<N - 1>(v); }
template <> float sum<0>(float4 v) { return 0; }

template <typename T> struct Box {
    T value;
    Box operator+(Box other);
};
template <typename U> Box<U> Box<U>::operator+(Box<U> other) { return other; }
template <template <typename> class Holder> struct Floats { Holder<float> left, right; };

template <typename Heap> float fetch(Heap heap, uint index) {
    Buffer<float> buffer = heap[index];
    return buffer[0];
}

float4 main(float4 a : A, float4 b : B, float2 c : C, uint i : I) : SV_Target {
    Floats<Box> both = { c };
    return float4(last(a.xyz) + last(a.x), sum<2>(b), (both.left + both.right).value, fetch(ResourceDescriptorHeap, i));
}
