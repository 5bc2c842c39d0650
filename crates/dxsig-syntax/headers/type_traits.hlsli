#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {
template <typename T> struct is_arithmetic { static const bool value = false; };
template <typename T> struct is_signed { static const bool value = true; };

#define __DXSIG_NUMBER(T, has_sign) \
    template <> struct is_arithmetic<T> { static const bool value = true; }; \
    template <> struct is_signed<T> { static const bool value = has_sign; };
__DXSIG_NUMBER(half, true)
__DXSIG_NUMBER(float, true)
__DXSIG_NUMBER(double, true)
__DXSIG_NUMBER(int, true)
__DXSIG_NUMBER(int64_t, true)
__DXSIG_NUMBER(uint, false)
__DXSIG_NUMBER(uint64_t, false)
#if __HLSL_ENABLE_16_BIT
__DXSIG_NUMBER(int16_t, true)
__DXSIG_NUMBER(uint16_t, false)
#endif
#undef __DXSIG_NUMBER
}
#endif
