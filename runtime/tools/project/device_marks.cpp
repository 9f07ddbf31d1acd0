#include "tools/project/device_marks.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace argand::exporting {
namespace {

class DeviceMarker {
 public:
  explicit DeviceMarker(const Outline& outline) {
    std::vector<Token> code;
    std::string_view macro;
    int host_only_depth = 0;
    for (std::size_t i = 0; i < outline.tokens.size(); ++i) {
      const Token& token = outline.tokens[i];
      if (token.kind == TokenKind::directive) {
        const std::string_view word = trim(token.text.substr(1));
        macro = word == "define" ? outline.text_at(i + 1) : "";
        const bool starts_host_only = word == "ifndef" && outline.text_at(i + 1) == "__CUDACC__";
        if (word.starts_with("if") && (host_only_depth > 0 || starts_host_only)) ++host_only_depth;
        if (word.starts_with("el") && host_only_depth == 1) host_only_depth = 0;
        if (word == "endif" && host_only_depth > 0) --host_only_depth;
      } else if (token.in_directive) {
        if (marks_.contains(token.text)) marks_.insert(macro);
      } else if (host_only_depth == 0) {
        code.push_back(token);
      }
    }
    code_ = TokenTree(std::move(code));
  }

  std::vector<Rewrite::Edit> edits() {
    for (std::size_t i = 0; i < code_.size(); ++i) i = scan_scope(i, false);
    return std::move(edits_);
  }

 private:
  std::string_view at(std::size_t i) const { return code_.text_at(i); }

  /// The index after the bracket that closes the one at `i`.
  std::size_t after_group(std::size_t i) const {
    return std::max(i, at(i) == "<" ? code_.closing_angle(i) : code_.partner(i)) + 1;
  }

  std::size_t after_requires_clause(std::size_t i) const {
    for (;; i += 2) {
      if (at(i) == "requires") i = at(i + 1) == "(" ? after_group(i + 1) : i + 1;
      if (is_one_of(at(i), "( {")) {
        i = after_group(i);
      } else {
        do {
          i += at(i) == "::" ? 2 : 1;
          if (at(i) == "<") i = after_group(i);
        } while (at(i) == "::");
      }
      if (!is_one_of(at(i), "& |") || at(i + 1) != at(i)) return i;
    }
  }

  /// Past template heads, attributes and a linkage, which must all come before a mark.
  std::size_t after_preamble(std::size_t i) const {
    while (true) {
      if (at(i) == "template") {
        i = at(i + 1) == "<" ? after_group(i + 1) : i + 1;
      } else if (at(i) == "requires") {
        i = after_requires_clause(i + 1);
      } else if (at(i) == "[") {
        i = after_group(i);
      } else if (at(i) == "alignas") {
        i = after_group(i + 1);
      } else if (at(i) == "extern" && at(i + 1).starts_with('"')) {
        i += 2;
      } else {
        return i;
      }
    }
  }

  /// Returns the index of the brace that ends the scope.
  std::size_t scan_scope(std::size_t i, bool in_class) {
    while (i < code_.size() && at(i) != "}") {
      if (is_one_of(at(i), "public private protected")) {
        i += 2;
      } else if (at(i) == ";") {
        ++i;
      } else {
        i = scan_declaration(after_preamble(i), in_class);
      }
    }
    return i;
  }

  /// What lies outside a declaration's brackets, before any initialiser.
  struct Declaration {
    std::set<std::string_view> words;
    bool has_parameters = false;
    bool has_value = false;
    bool is_defaulted = false;
    bool is_type_alone = false;

    void add(std::string_view word, std::string_view next) {
      if (word == "=" && (has_parameters || !has("operator"))) {
        has_value = true;
        is_defaulted |= is_one_of(next, "default delete");
      }
      if (!has_value) words.insert(word);
    }

    bool has(std::string_view any) const {
      return std::ranges::any_of(words, [&](auto word) { return is_one_of(word, any); });
    }
  };

  /// Returns the index after it.
  std::size_t scan_declaration(std::size_t first, bool in_class) {
    Declaration found;
    std::size_t i = first;
    while (i < code_.size() && !is_one_of(at(i), "; }")) {
      if (at(i) == "{") {
        if (i == first || found.has("namespace")) return scan_scope(i + 1, false) + 1;
        const bool is_plain = !found.has_parameters && !found.has_value;
        const bool is_class = is_plain && found.has("struct class union") && !found.has("enum");
        i = is_class ? scan_scope(i + 1, true) + 1 : after_group(i);
        found.is_type_alone = is_plain && at(i) == ";" && (is_class || found.has("enum"));
        // A brace or a comma follows a member's initialiser in a constructor.
        if (found.has_parameters && !found.has_value && !is_one_of(at(i), ", {")) break;
      } else if (is_one_of(at(i), "( [")) {
        found.has_parameters |= at(i) == "(" && !found.has_value &&
                                !is_one_of(at(i - 1), "alignas __align__ __attribute__ decltype");
        i = after_group(i);
      } else {
        found.add(at(i), at(i + 1));
        ++i;
      }
    }
    found.is_type_alone |= is_one_of(at(first), "struct class union enum") && i == first + 2;
    if (first < code_.size() && needs_mark(found, in_class)) {
      // The host's pass over the file may need a constexpr function too, for an array's size.
      const bool is_shared = found.has_parameters && found.has("constexpr consteval") &&
                             (at(i - 1) == "}" || in_class);
      edits_.push_back(
          {code_.tokens[first].offset, 0, is_shared ? "__host__ __device__ " : "__device__ "});
    }
    return i;
  }

  bool needs_mark(const Declaration& found, bool in_class) const {
    if (std::ranges::any_of(found.words, [&](auto word) { return marks_.contains(word); }) ||
        found.has("using typedef static_assert concept namespace") || found.is_type_alone ||
        found.is_defaulted || found.words.empty()) {
      return false;
    }
    // A constant that is passed by reference needs an address, so even scalars are marked.
    return found.has_parameters || !in_class;
  }

  std::set<std::string_view> marks_{"__device__",  "__global__", "__host__",  "__constant__",
                                    "__managed__", "__shared__", "ARGAND_FN", "ARGAND_DEVICE_FN"};
  TokenTree code_;
  std::vector<Rewrite::Edit> edits_;
};

}  // namespace

std::vector<Rewrite::Edit> device_marks(const Outline& outline) {
  return DeviceMarker(outline).edits();
}

}  // namespace argand::exporting
