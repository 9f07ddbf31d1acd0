#pragma once

#include <string>
#include <string_view>

namespace argand {

/// 32 hex digits that stand for the bytes, and are the same in every version of Argand.
std::string digest_of(std::string_view bytes);

}  // namespace argand
