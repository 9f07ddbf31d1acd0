// Reading and writing in std::complex's format. The operators are templates on the stream, so that
// the library need not include <iostream>.
#pragma once

#include "type.hpp"

#ifndef __CUDACC_RTC__
namespace argand {

/// Writes "(re,im)". A field width applies to each part.
template <template <class...> class Stream, class Char, class... Rest, class T,
          class = decltype(Stream<Char, Rest...>::failbit)>
Stream<Char, Rest...>& operator<<(Stream<Char, Rest...>& out, complex<T> z) {
  const auto width = out.width(0);
  out << '(';
  out.width(width);
  out << z.real() << ',';
  out.width(width);
  out << z.imag() << ')';
  return out;
}

/// Reads "re", "(re)" or "(re,im)". Anything else fails the stream and leaves z as it was.
template <class Stream, class T, class = decltype(Stream::failbit)>
Stream& operator>>(Stream& in, complex<T>& z) {
  T re = 0;
  T im = 0;
  auto mark = in.widen(' ');
  if (!(in >> mark)) return in;
  if (mark == '(') {
    if (in >> re >> mark && mark == ',') in >> im >> mark;
    if (mark != ')') in.setstate(Stream::failbit);
  } else {
    in.putback(mark) >> re;
  }
  if (in) z = {re, im};
  return in;
}

}  // namespace argand
#endif
