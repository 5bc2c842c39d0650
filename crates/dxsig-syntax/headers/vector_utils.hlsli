#pragma once
#if __HLSL_VERSION >= 2021
#include <enable_if>
namespace hlsl {
// `Count` components of a vector, starting at `First`.
template <int First, int Count, typename T, int Length>
typename enable_if<(First + Count <= Length), vector<T, Count> >::type slice(vector<T, Length> whole) {
    vector<T, Count> part = 0;
    [unroll] for (int lane = 0; lane < Count; ++lane) part[lane] = whole[First + lane];
    return part;
}

template <int Count, typename T, int Length>
vector<T, Count> slice(vector<T, Length> whole) { return slice<0, Count, T, Length>(whole); }
}
#endif
