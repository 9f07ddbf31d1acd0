// Turns a function of one lane's values into a handler for a warp.
#pragma once

#include <type_traits>
#include <utility>

#include "workers/ptx/machine/step.hpp"

namespace argand::ptx {

template <class T>
using Storage = std::conditional_t<(sizeof(T) > 4), std::uint64_t, std::uint32_t>;

template <class T>
constexpr Width width_of = std::is_same_v<T, bool> ? Width::predicate : width_for(sizeof(T));

template <class T>
constexpr T from_bits(std::uint64_t bits) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<Storage<T>>(bits));
  } else {
    return static_cast<T>(bits);
  }
}

/// A signed value is extended, so that it suits a wider register too.
template <class Bits = std::uint64_t, class T>
constexpr Bits to_bits(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Storage<T>>(value);
  } else {
    return static_cast<Bits>(value);
  }
}

template <class T>
class Reader {
 public:
  Reader(const Step& step, Operand operand) : lanes_(step.at<Storage<T>>(operand)) {}
  T operator[](unsigned lane) const { return from_bits<T>(lanes_[lane]); }

 private:
  const Storage<T>* lanes_;
};

template <>
class Reader<bool> {
 public:
  Reader(const Step& step, Operand operand) : mask_(step.predicate(operand)) {}
  bool operator[](unsigned lane) const { return (mask_ & lane_bits[lane]) != 0; }

 private:
  Mask mask_;
};

template <class Word>
void write_lanes(Word* target, const Lanes<Word>& values, Mask lanes) {
  if (lanes == all_lanes) {
    for (unsigned lane = 0; lane < warp_size; ++lane) target[lane] = values[lane];
    return;
  }
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const Word taken = (lanes & lane_bits[lane]) != 0 ? ~Word{0} : 0;
    target[lane] = (values[lane] & taken) | (target[lane] & ~taken);
  }
}

template <Handler Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(const Step& step) {
  Body(step);
}

/// The handler, compiled again for wide vectors if this processor has them.
template <Handler Body>
Handler widest() {
  return has_avx2() ? with_avx2<Body> : Body;
}

template <class F, class Call = decltype(&F::operator())>
struct Lanewise;

/// For a lambda that is cheap, and safe on any operands. It runs on all 32 lanes, in a loop that
/// vectorises. Each operand must have the width of its type.
template <class F, class Own, class R, class... A>
struct Lanewise<F, R (Own::*)(A...) const> {
  static constexpr Width result = width_of<R>;
  static constexpr std::array<Width, sizeof...(A)> sources{width_of<A>...};

  static Handler handler() { return widest<run>(); }

 private:
  static void run(const Step& step) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      compute(step, Reader<A>(step, step.instruction->sources[I])...);
    }(std::index_sequence_for<A...>());
  }

  static void compute(const Step& step, Reader<A>... in) {
    const Operand target = step.instruction->results[0];
    if constexpr (std::is_same_v<R, bool>) {
      Mask bits = 0;
      for (unsigned lane = 0; lane < warp_size; ++lane)
        bits |= lane_bits[lane] & (F()(in[lane]...) ? all_lanes : 0);
      step.set_predicate(target, bits, step.lanes);
    } else {
      Lanes<Storage<R>> values;
      for (unsigned lane = 0; lane < warp_size; ++lane)
        values[lane] = to_bits<Storage<R>>(F()(in[lane]...));
      write_lanes(step.at<Storage<R>>(target), values, step.lanes);
    }
  }
};

/// For a lambda that is dear or rare, and takes the instruction's options first. It runs on the
/// active lanes, one at a time, with operands of any width.
template <class F, class Own, class R, class... A>
struct Lanewise<F, R (Own::*)(const Options&, A...) const> {
  static constexpr Width result = width_of<R>;
  static constexpr std::array<Width, sizeof...(A)> sources{width_of<A>...};

  static Handler handler() { return run; }

 private:
  static void run(const Step& step) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      for (const unsigned lane : EachLane{step.lanes}) {
        const R value = F()(step.instruction->options, from_bits<A>(step.source(I, lane))...);
        step.set(step.instruction->results[0], lane, to_bits(value));
      }
    }(std::index_sequence_for<A...>());
  }
};

}  // namespace argand::ptx
