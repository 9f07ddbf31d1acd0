#include "workers/gpu/driver.hpp"

#include <dlfcn.h>

#include "support/format.hpp"
#include "workers/common/server.hpp"

namespace argand {
namespace {

constexpr std::string_view driver_cure = "Install NVIDIA's driver, version 580 or later.";

template <class Function>
void resolve(void* library, Function& function, const char* name) {
  function = reinterpret_cast<Function>(::dlsym(library, name));
  if (function == nullptr) {
    throw Error(formatted("the NVIDIA driver is too old: it has no {}. {}", name, driver_cure));
  }
}

Driver load_driver() {
  void* library = ::dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr) {
    throw Error(formatted("no NVIDIA driver was found (libcuda.so.1). {}", driver_cure));
  }
  Driver functions;
#define ARGAND_QUOTE(name) #name
#define ARGAND_RESOLVE(name) resolve(library, functions.name, ARGAND_QUOTE(name));
  ARGAND_DRIVER_FUNCTIONS(ARGAND_RESOLVE)
  int version = 0;
  functions.cuDriverGetVersion(&version);
  if (version / 1000 < CUDA_VERSION / 1000) {
    throw Error(formatted("the NVIDIA driver is too old: it runs CUDA {}.{}, not {}. {}",
                          version / 1000, version % 1000 / 10, CUDA_VERSION / 1000, driver_cure));
  }
  return functions;
}

/// What a kernel did to earn this code, or null if the code is no kernel's fault.
const char* describe_fault(CUresult result) {
  switch (result) {
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
      return "an invalid memory access: a bad pointer, or an index out of bounds";
    case CUDA_ERROR_MISALIGNED_ADDRESS: return "a misaligned memory access";
    case CUDA_ERROR_HARDWARE_STACK_ERROR: return "a stack overflow";
    case CUDA_ERROR_ASSERT: return "a failed assertion";
    case CUDA_ERROR_LAUNCH_TIMEOUT: return "the display's time limit for a kernel";
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
      return "a trap, which compilers also put where code is undefined";
    default: return nullptr;
  }
}

}  // namespace

const Driver& driver() {
  static const Driver loaded = load_driver();
  return loaded;
}

void check_cuda(CUresult result, std::string_view call) {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  const char* meaning = nullptr;
  driver().cuGetErrorName(result, &name);
  driver().cuGetErrorString(result, &meaning);
  if (name == nullptr || meaning == nullptr) name = meaning = "unknown error";
  if (const char* fault = describe_fault(result)) {
    throw FatalError(formatted("it crashed on {} ({})", fault, name));
  }
  // Other failures may leave the context usable, but a new one costs little and is certain.
  throw FatalError(formatted("{} failed: {} ({})", call, meaning, name));
}

}  // namespace argand
