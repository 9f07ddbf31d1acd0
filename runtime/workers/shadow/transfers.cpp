#include "workers/shadow/transfers.hpp"

#include <cstring>

#include "workers/ptx/decode/float_formats.hpp"

namespace argand::shadow {
namespace {

/// A place's contents, as the lanes of an atomic change them one after another.
struct Contents {
  std::uint64_t bits = 0;
  Cells cells;

  void lose(std::uint32_t reason) {
    cells = lost_cells(cells[0].reason() != 0 ? cells[0].reason() : reason);
  }
};

Contents after_float_atomic(const Followed& now, const Contents& old, const Contents& given) {
  // In the order of ptx::Atomic.
  static const std::array<ptx::Instruction, 3> operations{{{.meaning = ptx::Meaning::add},
                                                           {.meaning = ptx::Meaning::min},
                                                           {.meaning = ptx::Meaning::max}}};
  const ptx::Atomic atomic = now.instruction().transfer.atomic;
  const ptx::Instruction& operation = operations.at(static_cast<std::size_t>(atomic));
  const ptx::Type type = now.instruction().options.type;
  const std::uint64_t bits = ptx::float_update(atomic, type, false, old.bits, given.bits);
  return {bits, cells_of_parts(type, [&](unsigned part) {
            const std::array terms{number_in(old.cells, old.bits, type, now.mangled(), part),
                                   number_in(given.cells, given.bits, type, now.mangled(), part)};
            const Number result = now.computed(operation, terms);
            if (result.node != 0)
              (*now.records.tape)[result.node].value = float_value(bits, type, part);
            return result;
          })};
}

/// Programs swap floats, and take their maxima, with the atomics for integers.
Contents after_integer_atomic(const Followed& now, unsigned lane, Contents old,
                              const Contents& given) {
  const ptx::Instruction& instruction = now.instruction();
  const ptx::Type type = instruction.options.type;
  const auto order = [&](std::uint64_t bits) {
    return type.is_signed() ? bits ^ std::uint64_t{1} << (type.bits - 1) : bits;
  };
  switch (instruction.transfer.atomic) {
    case ptx::Atomic::exch: return given;
    case ptx::Atomic::min: return order(given.bits) < order(old.bits) ? given : old;
    case ptx::Atomic::max: return order(given.bits) > order(old.bits) ? given : old;
    case ptx::Atomic::cas: break;
    default:
      if (given.cells[0].reason() != 0) return given;
      if (!is_plain(old.cells) || !is_plain(given.cells)) old.lose(now.mangled());
      return old;
  }
  if (old.bits != given.bits) return old;
  Contents swapped{now.step.source(2, lane), now.frame.source(instruction.sources[2])[lane]};
  // Another thread has added what rounding absorbed. The truth would have tried again.
  for (unsigned word = 0; word < 2; ++word) {
    if (!old.cells.at(word).is_plain() && !old.cells.at(word).has_digits_of(given.cells.at(word)))
      swapped.lose(now.reason(Doubt::Cause::branch));
  }
  return swapped;
}

}  // namespace

void follow_load(const Followed& now, const Places& from) {
  const std::size_t each = now.instruction().options.type.bytes();
  const std::uint32_t mangled = now.mangled();
  std::size_t offset = 0;
  for (const ptx::Operand target : now.instruction().results) {
    RegisterShadow& shadow = now.frame.result(target);
    shadow.clear(from.lanes);
    for (const unsigned lane : ptx::EachLane{from.memory.is_untouched() ? 0 : from.lanes})
      shadow.set(lane, from.memory.get(from.starts[lane] + offset, each, mangled));
    offset += each;
  }
}

void follow_store(const Followed& now, const Places& to, const Courses* courses) {
  const ptx::Operands& sources = now.instruction().sources;
  const std::size_t each = now.instruction().options.type.bytes();
  const std::uint32_t mangled = now.mangled();
  for (std::size_t i = 1; i < sources.size(); ++i) {
    const RegisterShadow& shadow = now.frame.source(sources[i]);
    for (const unsigned lane : ptx::EachLane{to.lanes}) {
      const std::uint32_t astray =
          courses != nullptr ? courses->reason_of(*now.step.warp, lane) : 0;
      to.memory.set(to.starts[lane] + (i - 1) * each, each,
                    astray != 0 ? lost_cells(astray) : shadow[lane], mangled);
    }
  }
}

void follow_parameters(const Followed& now) {
  const ptx::Instruction& instruction = now.instruction();
  const bool is_load = instruction.meaning == ptx::Meaning::load_parameter;
  const auto values = is_load
                          ? std::span(instruction.results.begin(), instruction.results.end())
                          : std::span(instruction.sources.begin() + 1, instruction.sources.end());
  const std::size_t each = instruction.options.type.bytes();
  const ptx::Mask lanes = now.step.lanes;
  LocalShadow& local = now.frame.local;
  std::size_t offset = instruction.transfer.displacement;
  const auto fits = [&](ptx::Operand value) { return value.width == ptx::width_for(each); };
  if (each < word_bytes || !std::ranges::all_of(values, fits)) {
    Places places{local.memory(), lanes};
    for (const unsigned lane : ptx::EachLane{lanes})
      places.starts[lane] = lane * now.step.frame->routine->lane_bytes + offset;
    return is_load ? follow_load(now, places) : follow_store(now, places, nullptr);
  }
  for (const ptx::Operand value : values) {
    if (is_load) now.frame.result(value).copy(local.read(offset, each == 8, lanes), lanes);
    if (!is_load) local.write(offset, each == 8, lanes).copy(now.frame.source(value), lanes);
    offset += each;
  }
}

void follow_atomic(const Followed& now, const Places& at, const ptx::Access& access,
                   const Courses& courses) {
  const ptx::Instruction& instruction = now.instruction();
  const ptx::Type type = instruction.options.type;
  const std::size_t each = type.bytes();
  for (std::size_t i = 0; i < instruction.results.size(); ++i) {
    // Memory itself changes only after all the lanes have been followed.
    std::map<std::size_t, std::uint64_t> changed;
    for (const unsigned lane : ptx::EachLane{at.lanes}) {
      const std::size_t place = at.starts[lane] + i * each;
      Contents old{.cells = at.memory.get(place, each, now.mangled())};
      std::memcpy(&old.bits, access.place_of(lane) + i * each, each);
      std::uint64_t& bits = changed.try_emplace(place, old.bits).first->second;
      old.bits = bits;
      const Contents given{now.step.source(1 + i, lane),
                           now.frame.source(instruction.sources[1 + i])[lane]};
      Contents next = type.is_float() ? after_float_atomic(now, old, given)
                                      : after_integer_atomic(now, lane, old, given);
      if (const std::uint32_t astray = courses.reason_of(*now.step.warp, lane)) next.lose(astray);
      bits = next.bits;
      now.frame.result(instruction.results[i]).set(lane, old.cells);
      at.memory.set(place, each, next.cells, now.mangled());
    }
  }
}

}  // namespace argand::shadow
