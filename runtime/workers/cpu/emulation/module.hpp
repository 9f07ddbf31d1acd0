#pragma once

#include <string>
#include <vector>

#include "support/descriptor.hpp"
#include "workers/cpu/emulation/fault.hpp"

namespace argand::emulator {

/// A variable of which each CPU thread, and so each running block, has its own.
struct ThreadVariable {
  enum class Role { static_shared, dynamic_shared, bookkeeping };

  std::string name;
  std::size_t offset;  ///< In the module's thread-local storage.
  std::size_t size;
  Role role;
};

/// A kernel sketch's shared object. It is loaded for one run, so that each run starts with the
/// initial values of the __device__ variables.
class Module {
 public:
  /// Throws Error.
  explicit Module(const std::string& bytes);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

  const std::vector<ThreadVariable>& thread_variables() const { return thread_variables_; }

  /// Whether the access is to the sketch's constants or its __device__ variables.
  bool holds(const Access& access) const {
    const std::size_t offset = access.address - base_;
    return offset < size_ && access.size <= size_ - offset;
  }

  /// The address that the file's debugging information knows `place` by.
  std::size_t offset_of(CodeAddress place) const { return place - static_cast<CodeAddress>(base_); }

 private:
  void* symbol(const char* name) const;

  Descriptor file_;
  std::string path_;
  void* handle_ = nullptr;
  std::uintptr_t base_ = 0;
  std::size_t size_ = 0;
  std::vector<ThreadVariable> thread_variables_;
};

}  // namespace argand::emulator
