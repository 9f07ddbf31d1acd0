#include "workers/shadow/calls.hpp"

#include <boost/container/static_vector.hpp>

#include <cstring>

namespace argand::shadow {
namespace {

class AnsweredCall {
 public:
  AnsweredCall(const Followed& now, const Answer& answer)
      : now_(now), answer_(answer), mangled_(now.mangled()) {
    const ptx::Call& call = now.step.frame->routine->calls[now.instruction().target];
    for (std::size_t i = 0; i < call.arguments.size(); ++i)
      add_parts(sources_, call.arguments[i], answer.parameters().at(i));
    add_parts(results_, call.results.at(0), answer.result());
  }

  /// Says which lanes it has answered.
  ptx::Mask answer_together() const {
    const WarpFunction function = answer_.warp_function();
    if (function == nullptr || now_.records.tape || !ptx::has_avx2()) return 0;
    WarpArguments x;
    ptx::Mask lanes = now_.step.lanes;
    for (std::size_t i = 0; i < x.size(); ++i) {
      x.at(i) = i < sources_.size() ? truths(sources_[i]) : each_lane({});
      lanes &= ordinary_lanes(x.at(i));
    }
    const ComplexTruths z = function(x);
    const std::array parts{&z.re, &z.im};
    for (std::size_t i = 0; i < results_.size(); ++i) lanes &= ordinary_lanes(*parts.at(i));
    for (std::size_t i = 0; i < results_.size() && lanes != 0; ++i)
      copy_lanes(*parts.at(i), lanes, written(results_[i], lanes).make_simple(lanes));
    return lanes;
  }

  void answer_lane(unsigned lane) const {
    boost::container::static_vector<Number, 4> sources;
    Arguments<Quad> x{};
    std::uint32_t reason = 0;
    for (const Part& part : sources_) {
      const Number number = number_of(part, lane);
      x.at(sources.size()) = number.truth;
      reason = std::max(reason, number.reason);
      sources.push_back(number);
    }
    std::optional<Tape>& tape = now_.records.tape;
    std::array<Quad, 2> truths{};
    if (reason == 0)
      truths = results_[0].type.bits == 32 && !tape ? answer_.for_float(x) : answer_(x);
    for (std::size_t i = 0; i < results_.size(); ++i) {
      const Part& part = results_[i];
      Number result{.truth = truths.at(i), .reason = reason};
      if (tape && reason == 0) {
        Node node = now_.node(result.truth, part.type);
        node.value = float_value(bits(part, lane), part.type);
        node.instruction = nullptr;
        node.answer = &answer_;
        node.part = i;
        result.node = tape->add(node, {sources.data(), sources.size()});
      }
      written(part, ptx::lane_bit(lane)).set(lane, cells_of(result, part.type));
    }
  }

 private:
  /// One real number, in each lane's own memory.
  struct Part {
    std::size_t offset = 0;
    ptx::Type type;
  };
  using Parts = boost::container::static_vector<Part, 4>;

  static void add_parts(Parts& parts, ptx::Extent extent, Answer::Type type) {
    const std::size_t count = type == Answer::Type::complex ? 2 : 1;
    const std::size_t bytes = extent.bytes / count;
    if (bytes != 4 && bytes != 8) throw Error("a maths function has an unexpected parameter");
    using enum ptx::Type::Kind;
    const ptx::Type::Kind whole = type == Answer::Type::integer ? signed_integer : unsigned_integer;
    for (std::size_t i = 0; i < count; ++i) {
      parts.push_back(
          {extent.offset + i * bytes,
           {type < Answer::Type::real ? whole : ieee, static_cast<std::uint8_t>(8 * bytes)}});
    }
  }

  std::uint64_t bits(const Part& part, unsigned lane) const {
    const std::byte* start = now_.step.frame->memory_of(lane) + part.offset;
    std::uint64_t value = 0;
    part.type.bits == 64 ? std::memcpy(&value, start, 8) : std::memcpy(&value, start, 4);
    return value;
  }

  const RegisterShadow& shadow_of(const Part& part) const {
    return now_.frame.local.read(part.offset, part.type.bits == 64, now_.step.lanes);
  }

  RegisterShadow& written(const Part& part, ptx::Mask lanes) const {
    return now_.frame.local.write(part.offset, part.type.bits == 64, lanes);
  }

  /// An integer is taken as the run has it. It is an order, or an exponent by which a library
  /// scales.
  Number number_of(const Part& part, unsigned lane) const {
    return number_in(part.type.is_float() ? shadow_of(part)[lane] : Cells{}, bits(part, lane),
                     part.type, mangled_);
  }

  /// NaN in a lane that is neither plain nor simple.
  Truths truths(const Part& part) const {
    const RegisterShadow& shadow = shadow_of(part);
    Truths result = each_lane({NAN});
    for (const unsigned lane : ptx::EachLane{now_.step.lanes & ~shadow.shadowed()}) {
      result.set(lane, part.type.is_float() ? DoubleDouble{float_value(bits(part, lane), part.type)}
                                            : scaled_of(number_of(part, lane).truth).digits);
    }
    const ptx::Mask simple = part.type.is_float() ? now_.step.lanes & shadow.simple() : 0;
    if (simple != 0) copy_lanes(shadow.truths(), simple, result);
    return result;
  }

  const Followed& now_;
  const Answer& answer_;
  std::uint32_t mangled_;
  Parts sources_;
  Parts results_;
};

}  // namespace

void answer_call(const Followed& now, const Answer& answer) {
  const AnsweredCall call(now, answer);
  for (const unsigned lane : ptx::EachLane{now.step.lanes & ~call.answer_together()})
    call.answer_lane(lane);
}

}  // namespace argand::shadow
