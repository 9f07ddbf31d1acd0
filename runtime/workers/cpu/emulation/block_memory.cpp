#include "workers/cpu/emulation/block_memory.hpp"

#include <cstring>

#include "base/format.hpp"

namespace argand::emulator {
namespace {

using Role = ThreadVariable::Role;

constexpr std::size_t word_size = 4;

void split_into_bytes(BlockMemory::Variable& variable) {
  std::vector<History> bytes(variable.histories.size() * word_size);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = variable.histories[i / word_size];
  variable.histories = std::move(bytes);
  variable.unit_bits = 0;
}

}  // namespace

BlockMemory::BlockMemory(const Module& module) : module_(module) {
  for (const ThreadVariable& declared : module.thread_variables()) {
    if (declared.role != Role::bookkeeping) variables_.push_back({&declared, declared.size});
  }
  for (Variable& variable : variables_) {
    const std::size_t first = variable.declared->offset / shared_spacing;
    const std::size_t last = (variable.declared->offset + variable.size - 1) / shared_spacing;
    slots_.resize(std::max(slots_.size(), last + 1));
    for (std::size_t slot = first; slot <= last; ++slot) slots_[slot] = &variable;
  }
}

void BlockMemory::attach(std::size_t dynamic_size) {
  void* dynamic = module_.function<FindDynamicShared>("argand_find_dynamic_shared")();
  for (Variable& variable : variables_) {
    if (variable.declared->role == Role::dynamic_shared) {
      base_ = static_cast<char*>(dynamic) - variable.declared->offset;
      variable.size = dynamic_size;
    }
    const std::size_t units = (variable.size >> variable.unit_bits) + 1;
    if (variable.histories.size() < units) variable.histories.resize(units);
  }
}

void BlockMemory::start_block() {
  pass_barrier();
  for (const Variable& variable : variables_) {
    std::memset(base_ + variable.declared->offset, 0xff, variable.size);
  }
}

bool BlockMemory::is_bookkeeping(const Access& access) const {
  const std::size_t offset = access.address - reinterpret_cast<std::uintptr_t>(base_);
  return std::ranges::any_of(module_.thread_variables(), [&](const ThreadVariable& variable) {
    return variable.role == Role::bookkeeping && offset - variable.offset < variable.size;
  });
}

std::optional<EarlierAccess> BlockMemory::visit(Variable& variable, const Access& access,
                                                unsigned thread, const WarpClock& clock) {
  const char* start = base_ + variable.declared->offset;
  const std::size_t offset = access.address - reinterpret_cast<std::uintptr_t>(start);
  if (variable.unit_bits != 0 && (offset | access.size) % word_size != 0)
    split_into_bytes(variable);

  const int bits = variable.unit_bits;
  for (std::size_t unit = offset >> bits; unit < (offset + access.size) >> bits; ++unit) {
    const auto rival = variable.histories[unit].visit(epoch_, thread, access, clock);
    if (!rival) continue;
    if (access.kind != AccessKind::write || rival->kind != AccessKind::write) return rival;
    const char* bytes = start + (unit << bits);
    overwrites_.push_back({{access, *rival}, bytes, std::string(bytes, std::size_t{1} << bits)});
  }
  return std::nullopt;
}

std::optional<Race> BlockMemory::judge_overwrites() {
  std::optional<Race> found;
  for (const auto& [race, bytes, before] : overwrites_) {
    if (!found && std::string_view(bytes, before.size()) != before) found = race;
  }
  overwrites_.clear();
  return found;
}

std::optional<std::string> BlockMemory::describe(std::uintptr_t address, bool with_size) const {
  const auto offset_in = [&](const Variable& variable) {
    return static_cast<std::ptrdiff_t>(address - reinterpret_cast<std::uintptr_t>(base_) -
                                       variable.declared->offset);
  };
  const auto distance = [&](const Variable& variable) {
    const std::ptrdiff_t offset = offset_in(variable);
    return offset < 0 ? 0 - static_cast<std::size_t>(offset)
                      : offset - std::min<std::size_t>(offset, variable.size);
  };
  const auto nearest = std::ranges::min_element(variables_, {}, distance);
  if (nearest == variables_.end() || distance(*nearest) > max_dynamic_shared) return std::nullopt;
  const std::string name = nearest->declared->role == Role::dynamic_shared
                               ? "dynamic shared memory"
                               : formatted(R"(the shared variable "{}")", nearest->declared->name);
  return formatted("byte {} of {}{}", offset_in(*nearest), name,
                   with_size ? formatted(", which has {} bytes", nearest->size) : "");
}

}  // namespace argand::emulator
