#include "workers/arb/flint.hpp"

#include <dlfcn.h>

#include "base/errors.hpp"
#include "base/format.hpp"

namespace argand {

void* flint_symbol(const char* name) {
  static void* const library = [] {
    void* handle = ::dlopen(ARGAND_FLINT_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) {
      throw Error(formatted("this sketch's truth needs FLINT ({})", ::dlerror()));
    }
    return handle;
  }();
  void* found = ::dlsym(library, name);
  if (found == nullptr) throw Error(formatted("{} has no {}", ARGAND_FLINT_LIBRARY, name));
  return found;
}

}  // namespace argand
