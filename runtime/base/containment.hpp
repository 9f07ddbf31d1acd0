#pragma once

#include <cstddef>
#include <string>

namespace argand {

/// What this system can enforce on code that runs on the CPU. ARGAND_SANDBOX=off gives it all up.
struct SandboxSupport {
  bool filters_calls = false;  ///< By seccomp.
  bool hides_files = false;    ///< By Landlock.
  std::string shortfall;       ///< What is missing and its cure, or nothing.
};

const SandboxSupport& sandbox_support();

/// What a CPU worker or a compiler may allocate, in bytes. ARGAND_MEMORY_MIB sets it.
std::size_t memory_cap();

/// How long one run of a compiler may take. ARGAND_COMPILE_SECONDS sets it.
double compile_seconds_cap();

/// The largest file that a compiler or a worker may write. Precompiled headers come nearest.
constexpr std::size_t file_size_cap = std::size_t{1} << 30;

/// Both caps and how to raise them, for the message of a compiler that may have met one.
std::string describe_compiler_caps();

/// Lowers one of this process's RLIMIT_ limits for good. It only makes system calls.
void lower_limit(int resource, std::size_t value);

}  // namespace argand
