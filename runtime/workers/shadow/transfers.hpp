// Shadows through loads, stores and atomics.
#pragma once

#include "workers/shadow/courses.hpp"
#include "workers/shadow/records.hpp"

namespace argand::shadow {

/// The memory that some lanes of an instruction use.
struct Places {
  MemoryShadow& memory;
  ptx::Mask lanes = 0;
  ptx::Lanes<std::size_t> starts;  ///< In bytes.
};

void follow_load(const Followed& now, const Places& from);
/// `courses` is null if the memory is the thread's own.
void follow_store(const Followed& now, const Places& to, const Courses* courses);
/// A load or a store of a call's parameters.
void follow_parameters(const Followed& now);
void follow_atomic(const Followed& now, const Places& at, const ptx::Access& access,
                   const Courses& courses);

}  // namespace argand::shadow
