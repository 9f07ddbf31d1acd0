#include "workers/ptx/decode/transfers.hpp"

#include <cstring>

#include "workers/ptx/decode/float_formats.hpp"
#include "workers/ptx/decode/handlers.hpp"
#include "workers/ptx/machine/access.hpp"
#include "workers/ptx/machine/block.hpp"

namespace argand::ptx {
namespace {

/// Calls `action` with a zero of the integer type that one element is read as.
template <class Action>
void with_element(Type type, Action action) {
  const auto with_sign = [&]<class T>(T zero) {
    if (type.is_signed() && type.count == 1) return action(std::make_signed_t<T>{});
    action(zero);
  };
  if (type.bytes() == 8) return with_sign(std::uint64_t{});
  if (type.bytes() == 4) return with_sign(std::uint32_t{});
  if (type.bytes() == 2) return with_sign(std::uint16_t{});
  with_sign(std::uint8_t{});
}

template <class PlaceOf>
void load_elements(const Step& step, Mask lanes, PlaceOf place_of) {
  with_element(step.instruction->options.type, [&]<class T>(T) {
    std::size_t offset = 0;
    const auto load_into = [&]<class Word>(Word* words) {
      for (const unsigned lane : EachLane{lanes}) {
        T value;
        std::memcpy(&value, place_of(lane) + offset, sizeof value);
        words[lane] = to_bits<Word>(value);
      }
    };
    for (const Operand result : step.instruction->results) {
      if (result.width == Width::wide) load_into(step.at<std::uint64_t>(result));
      if (result.width == Width::word) load_into(step.at<std::uint32_t>(result));
      offset += sizeof(T);
    }
  });
}

template <class PlaceOf>
void store_elements(const Step& step, Mask lanes, PlaceOf place_of) {
  with_element(step.instruction->options.type, [&]<class T>(T) {
    const Operands& sources = step.instruction->sources;
    for (std::size_t i = 1; i < sources.size(); ++i) {
      const auto store_from = [&](const auto* words) {
        for (const unsigned lane : EachLane{lanes}) {
          const auto value = static_cast<T>(words[lane]);
          std::memcpy(place_of(lane) + (i - 1) * sizeof value, &value, sizeof value);
        }
      };
      if (sources[i].width == Width::wide) store_from(step.at<std::uint64_t>(sources[i]));
      if (sources[i].width == Width::word) store_from(step.at<std::uint32_t>(sources[i]));
    }
  });
}

template <class T>
T integer_update(Atomic atomic, T old, T given, T replacement) {
  switch (atomic) {
    case Atomic::add: return static_cast<T>(to_bits(old) + to_bits(given));
    case Atomic::min: return std::min(old, given);
    case Atomic::max: return std::max(old, given);
    case Atomic::inc: return old >= given ? 0 : old + 1;
    case Atomic::dec: return old == 0 || old > given ? given : static_cast<T>(to_bits(old) - 1);
    case Atomic::bit_and: return old & given;
    case Atomic::bit_or: return old | given;
    case Atomic::bit_xor: return old ^ given;
    case Atomic::exch: return given;
    case Atomic::cas: break;
  }
  return old == given ? replacement : old;
}

template <class T>
void update_elements(const Access& access) {
  const Step& step = access.step;
  const Instruction& instruction = *step.instruction;
  const Type type = instruction.options.type;
  const Atomic atomic = instruction.transfer.atomic;
  // A float's atomic addition flushes subnormals in global memory alone.
  const bool flushes = access.region.space == Space::global;
  for (const unsigned lane : EachLane{access.lanes}) {
    for (std::size_t i = 0; i < instruction.results.size(); ++i) {
      std::byte* place = access.place_of(lane) + i * sizeof(T);
      T old;
      std::memcpy(&old, place, sizeof old);
      const auto given = static_cast<T>(step.source(1 + i, lane));
      const auto last = static_cast<T>(step.get(instruction.sources.back(), lane));
      const T value =
          type.is_float()
              ? static_cast<T>(float_update(atomic, type, flushes, to_bits(old), to_bits(given)))
              : integer_update(atomic, old, given, last);
      std::memcpy(place, &value, sizeof value);
      if (value != old) step.warp->patience.changed_memory();
      step.set(instruction.results[i], lane, to_bits(old));
    }
  }
}

}  // namespace

void run_load(const Step& step) {
  access_memory(step, [](const Access& access) {
    load_elements(access.step, access.lanes, [&](unsigned lane) { return access.place_of(lane); });
  });
}

void run_store(const Step& step) {
  access_memory(step, [](const Access& access) {
    store_elements(access.step, access.lanes, [&](unsigned lane) { return access.place_of(lane); });
  });
}

void run_atomic(const Step& step) {
  access_memory(step, [](const Access& access) {
    with_element(access.step.instruction->options.type,
                 [&]<class T>(T) { update_elements<T>(access); });
  });
}

void run_load_kernel_parameter(const Step& step) {
  const std::byte* place =
      step.warp->block.grid.kernel.parameter_memory->data + step.instruction->transfer.displacement;
  load_elements(step, step.lanes, [=](unsigned) { return place; });
}

void run_load_call_parameter(const Step& step) {
  load_elements(step, step.lanes, [&](unsigned lane) {
    return step.frame->memory_of(lane) + step.instruction->transfer.displacement;
  });
}

void run_store_call_parameter(const Step& step) {
  store_elements(step, step.lanes, [&](unsigned lane) {
    return step.frame->memory_of(lane) + step.instruction->transfer.displacement;
  });
}

void run_fence(const Step& step) { step.warp->block.tell(&Observer::fences, step); }

}  // namespace argand::ptx
