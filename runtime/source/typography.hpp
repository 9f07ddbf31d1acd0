#pragma once

#include "source/original.hpp"

namespace argand {

/// Throws SourceError at the first typographic quote, dash or space outside comments and literals.
/// Call it once something has failed, since such text may also lie harmlessly under `#if 0`.
void blame_typography(const Original& original);

/// Throws SourceError at the first typographic quote, dash or space outside comments and literals.
/// Compilers call these "unrecognized tokens", which hides that they came from a web page.
void reject_typographic_characters(const std::string& file, std::string_view text);

}  // namespace argand
