#include "base/lookalikes.hpp"

#include <array>

#include "base/format.hpp"

namespace argand {
namespace {

struct LookalikeFamily {
  std::u16string_view characters;
  std::string_view name;
  std::string_view cure;
  bool is_visible = true;
};

constexpr std::array<LookalikeFamily, 14> lookalike_families{{
    {u"\u2212\uFF0D", "a typographic minus sign", "Type - instead"},
    {u"\u2010\u2011\u2012\u2013\u2014\u2015", "a typographic dash", "Type - instead"},
    {u"\u2018\u2019\u201A\u201B\u2032\u00B4\u2039\u203A", "a typographic quote", "Type ' instead"},
    {u"\u201C\u201D\u201E\u201F\u2033\u00AB\u00BB", "a typographic quote", "Type \" instead"},
    {u"\u00D7\u2217\u22C5\u2219", "a typographic multiplication sign", "Type * instead"},
    {u"\u00F7\u2044\u2215", "a typographic division sign", "Type / instead"},
    {u"\u2264", "a typographic comparison", "Type <= instead"},
    {u"\u2265", "a typographic comparison", "Type >= instead"},
    {u"\u2260", "a typographic comparison", "Type != instead, or /= in Fortran"},
    {u"\u2026", "a typographic ellipsis", "Type ... instead"},
    {u"\u00A0\u2007\u202F", "a typographic no-break space", "Type a space instead", false},
    {u"\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F\u3000", "a typographic space",
     "Type a space instead", false},
    {u"\u2028\u2029", "a typographic line break", "Start a new line instead", false},
    {u"\u00AD\u200B\u200E\u200F\u2060\u2061\u2062\uFEFF", "an invisible character", "Delete it",
     false},
}};

/// The character that `bytes` spell in UTF-8, if they are two or three and well formed. Else 0.
char16_t short_character(std::string_view bytes) {
  const bool is_pair = bytes.size() == 2;
  unsigned code = static_cast<unsigned char>(bytes[0]) & (is_pair ? 0x1FU : 0x0FU);
  for (const unsigned char byte : bytes.substr(1)) {
    if ((byte & 0xC0U) != 0x80) return 0;
    code = code << 6U | (byte & 0x3FU);
  }
  return code >= (is_pair ? 0x80U : 0x800U) ? static_cast<char16_t>(code) : u'\0';
}

}  // namespace

std::optional<Lookalike> find_lookalike(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const auto lead = static_cast<unsigned char>(text[offset]);
    const std::size_t length = lead < 0xE0 ? 2 : 3;
    if (lead < 0xC0 || lead >= 0xF0 || offset + length > text.size()) continue;
    const std::string_view bytes = text.substr(offset, length);
    const char16_t character = short_character(bytes);
    for (const auto& [characters, name, cure, is_visible] : lookalike_families) {
      if (characters.find(character) == std::u16string_view::npos) continue;
      return Lookalike{
          offset,
          formatted("{} ({}U+{:04X})", name, is_visible ? std::string(bytes) + ", " : "",
                    static_cast<int>(character)),
          formatted("It was probably pasted from a page. {}.", cure)};
    }
  }
  return std::nullopt;
}

}  // namespace argand
