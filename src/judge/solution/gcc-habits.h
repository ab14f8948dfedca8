// What the judge's GCC takes, for Clang and its library.
#include <cstddef>
#include <type_traits>

#ifdef _LIBCPP_VERSION
// libc++ has a `__gcd` of its own, for unsigned numbers. Its headers are read before the macro.
#include <numeric>
namespace std {
template <class T> T dripstone_gcd(T a, T b) { return b == 0 ? a : dripstone_gcd<T>(b, a % b); }
template <class T> constexpr T __lg(T n) { return n > 1 ? 1 + __lg<T>(n / 2) : 0; }
}
#define __gcd dripstone_gcd
#endif

// Zeroes an array whose size is a variable. Items with a constructor have already run it.
template <class T> T *dripstone_zeroed(T *&, void *array, std::size_t bytes) {
    if (std::is_trivial<T>::value) __builtin_memset(array, 0, bytes);
    return nullptr;
}
