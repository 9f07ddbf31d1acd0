#include "base/storage/digest.hpp"

#include <xxhash.h>

#include "base/format.hpp"

namespace argand {

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return formatted("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace argand
