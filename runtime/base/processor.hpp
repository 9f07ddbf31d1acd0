#pragma once

#include <string>
#include <string_view>

namespace argand {

/// What the kernel says of the first processor under a key such as "flags", or nothing.
std::string processor_fact(std::string_view key);

}  // namespace argand
