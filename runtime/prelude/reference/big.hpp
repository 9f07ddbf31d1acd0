// A real of a thousand bits or more. The worker does its arithmetic, with MPFR.
#pragma once

#include <type_traits>

#include "../cpu_interface.hpp"

namespace argand::reference {

struct big {
  BigReal bits;

  constexpr big() = default;
  template <class T>
    requires std::is_arithmetic_v<T>
  constexpr big(T x) : bits{.constant = static_cast<double>(x)} {}

  explicit operator float() const { return argand_big_to_float(&bits); }
  template <class T>
    requires std::is_arithmetic_v<T>
  explicit operator T() const {
    return static_cast<T>(argand_big_to_double(&bits));
  }

  static big call(const char* name, const big& x, const big& y = {}) {
    big result;
    argand_big_real(name, &result.bits, &x.bits, &y.bits);
    return result;
  }

  friend big operator+(const big& x) { return x; }
  friend big operator-(const big& x) { return call("neg", x); }
  friend big operator+(const big& x, const big& y) { return call("add", x, y); }
  friend big operator-(const big& x, const big& y) { return call("sub", x, y); }
  friend big operator*(const big& x, const big& y) { return call("mul", x, y); }
  friend big operator/(const big& x, const big& y) { return call("div", x, y); }
  big& operator+=(const big& y) { return *this = *this + y; }
  big& operator-=(const big& y) { return *this = *this - y; }
  big& operator*=(const big& y) { return *this = *this * y; }
  big& operator/=(const big& y) { return *this = *this / y; }
  big& operator++() { return *this += 1; }
  big& operator--() { return *this -= 1; }
  big operator++(int) { return (*this += 1) - 1; }
  big operator--(int) { return (*this -= 1) + 1; }

  friend bool operator==(const big& x, const big& y) { return order(x, y) == 0; }
  friend bool operator<(const big& x, const big& y) { return order(x, y) == -1; }
  friend bool operator>(const big& x, const big& y) { return y < x; }
  friend bool operator<=(const big& x, const big& y) { return order(x, y) <= 0; }
  friend bool operator>=(const big& x, const big& y) { return y <= x; }

 private:
  static int order(const big& x, const big& y) { return argand_big_compare(&x.bits, &y.bits); }
};

}  // namespace argand::reference
