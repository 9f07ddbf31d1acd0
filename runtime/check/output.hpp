#pragma once

#include "check/error_map.hpp"
#include "execute/opinion.hpp"

namespace argand {

/// One of a sketch's results, as each opinion gives it. A map has one, with no name.
struct Output {
  std::string name;
  Array value;
  std::optional<Array> host;
  std::optional<Array> truth;
  std::optional<ErrorMap> error;       ///< Of the value, against the chosen reference.
  std::optional<ErrorMap> host_error;  ///< Against the truth.

  const std::optional<Array>& reference(Role role) const {
    return role == Role::truth ? truth : host;
  }
  /// Such as "y[12]", or "sum" if it has one element.
  std::string element_name(std::size_t index) const {
    return value.size() == 1 ? name : name + "[" + std::to_string(index) + "]";
  }
};

}  // namespace argand
