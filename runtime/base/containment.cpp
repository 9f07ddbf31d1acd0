#include "base/containment.hpp"

#include <linux/seccomp.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/landlock.hpp"

namespace argand {
namespace {

unsigned cap_setting(const char* variable, unsigned fallback) {
  const std::string text = environment_value(variable);
  if (text.empty()) return fallback;
  unsigned value = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end || value == 0) {
    throw Error(formatted(R"({} must be a positive whole number, not "{}")", variable, text));
  }
  return value;
}

/// A kernel that has filters gets as far as reading this missing one.
bool has_seccomp() {
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, nullptr) < 0 &&
         errno == EFAULT;
}

SandboxSupport find_sandbox_support() {
  if (environment_value("ARGAND_SANDBOX") == "off") {
    return {.shortfall =
                "ARGAND_SANDBOX is off, so code on the CPU can do whatever you can. Unset it "
                "before you open a stranger's sketch."};
  }
  SandboxSupport support{has_seccomp(), has_landlock()};
  if (!support.filters_calls) {
    support.shortfall =
        "This system has no seccomp filters, so code on the CPU is not sandboxed. Run strangers' "
        "code on a kernel that has them, or in a container of its own.";
  } else if (!support.hides_files) {
    support.shortfall =
        "This system has no Landlock, so code on the CPU can read your files, though it can't "
        "change or send them. Landlock needs Linux 5.13 or later, with landlock in its lsm= list.";
  }
  return support;
}

}  // namespace

const SandboxSupport& sandbox_support() {
  static const SandboxSupport support = find_sandbox_support();
  return support;
}

std::size_t memory_cap() { return std::size_t{cap_setting("ARGAND_MEMORY_MIB", 2048)} << 20; }

double compile_seconds_cap() { return cap_setting("ARGAND_COMPILE_SECONDS", 120); }

std::string describe_compiler_caps() {
  return formatted(
      "A compiler gets {} MiB (ARGAND_MEMORY_MIB) and {:g} s (ARGAND_COMPILE_SECONDS). Look for a "
      "macro or template that expands without end, or an #include of a device or a pipe.",
      memory_cap() >> 20, compile_seconds_cap());
}

void lower_limit(int resource, std::size_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(limit.rlim_cur, value);
  ::setrlimit(resource, &limit);
}

}  // namespace argand
