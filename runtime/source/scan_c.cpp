#include <algorithm>
#include <map>
#include <span>

#include "base/text.hpp"
#include "source/scanners.hpp"
#include "source/token_tree.hpp"

namespace argand {
namespace {

using TokenSpan = std::span<const Token>;

constexpr std::string_view c_qualifiers =
    "const volatile register restrict __restrict __restrict__ static inline __inline __inline__ "
    "extern constexpr __host__ __device__ __forceinline__";
constexpr std::string_view c_integer_words =
    "int long short unsigned signed char bool _Bool size_t ptrdiff_t int32_t int64_t uint32_t "
    "uint64_t";
constexpr std::string_view c_complex_words =
    "complex _Complex __complex__ cuComplex cuFloatComplex cuDoubleComplex float2 double2";

class CScanner {
 public:
  explicit CScanner(std::string_view text) : text_(text) {
    const std::vector<Token> all = tokenize(text);
    code_ = code_of(all);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].kind != TokenKind::directive || !all[i].text.ends_with("define")) continue;
      for (std::size_t j = i + 2;
           j < all.size() && all[j].in_directive && all[j].kind != TokenKind::directive; ++j) {
        aliases_[all[i + 1].text].push_back(all[j]);
      }
    }
  }

  std::vector<Routine> scan() {
    std::vector<Routine> routines;
    std::vector<std::string> scopes{""};
    std::size_t start = 0;
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (!is_one_of(at(i), "; { }")) continue;
      const TokenSpan head = code_.span({start, i});
      if (at(i) == ";") {
        note_alias(head);
      } else if (at(i) == "}") {
        if (scopes.size() > 1) scopes.pop_back();
      } else if (code_.opens_namespace(i)) {
        const std::string name = namespace_name(head);
        const bool nests = !scopes.back().empty() && !name.empty();
        scopes.push_back(scopes.back() + (nests ? "::" : "") + name);
      } else {
        std::optional<Routine> routine = read_function({start, i});
        i = code_.partner(i);
        if (routine) {
          routine->scope = scopes.back();
          routine->begin = head.front().offset;
          routine->end = i < code_.size() ? code_.tokens[i].end() : text_.size();
          routines.push_back(std::move(*routine));
        }
      }
      start = i + 1;
    }
    return routines;
  }

 private:
  std::string_view at(std::size_t i) const { return code_.text_at(i); }

  /// The first `word` in the range, or its end.
  std::size_t find(TokenRange range, std::string_view word) const {
    while (range.first < range.last && at(range.first) != word) ++range.first;
    return range.first;
  }

  /// Empty for `extern "C"`.
  static std::string namespace_name(TokenSpan head) {
    const auto word = std::ranges::find(head, "namespace", &Token::text);
    if (word == head.end()) return "";
    std::string name;
    for (const Token& token : TokenSpan(word + 1, head.end())) name += token.text;
    return name;
  }

  void note_alias(TokenSpan head) {
    if (head.size() < 3) return;
    if (head[0].text == "typedef") {
      aliases_[head.back().text].assign(head.begin() + 1, head.end() - 1);
    } else if (head[0].text == "using" && head[2].text == "=") {
      aliases_[head[1].text].assign(head.begin() + 3, head.end());
    }
  }

  /// Each alias is followed once, so that a cycle of macros ends.
  void classify(TokenSpan type, RoutineValue& value, std::vector<std::string_view>& seen) const {
    for (const Token& token : type) {
      const std::string_view word = token.text;
      const bool is_single = is_one_of(word, "float cuComplex cuFloatComplex float2");
      if (is_single || is_one_of(word, "double cuDoubleComplex double2 __float128 _Float128")) {
        value.precision = is_single ? Precision::float32 : Precision::float64;
        value.kind = std::max(value.kind, ScalarKind::real);
      }
      if (is_one_of(word, c_complex_words)) value.kind = ScalarKind::complex;
      if (is_one_of(word, c_integer_words)) value.kind = std::max(value.kind, ScalarKind::integer);
      const auto alias = aliases_.find(word);
      if (alias != aliases_.end() && std::ranges::count(seen, word) == 0) {
        seen.push_back(word);
        classify(alias->second, value, seen);
      }
    }
  }

  RoutineValue read_type(TokenRange type) const {
    RoutineValue value;
    bool is_const = false;
    bool is_reference = false;
    bool after_word = false;
    for (std::size_t i = type.first; i < type.last; ++i) {
      const Token& token = code_.tokens[i];
      if (token.text == "__attribute__" && at(i + 1) == "(") {
        i = code_.partner(i + 1);
      } else if (token.text == "[") {
        i = code_.partner(i);
      } else if (token.text == "*" && !value.is_pointer) {
        value.is_pointer = true;
      } else if (token.text == "&") {
        is_reference = true;
      } else if (is_one_of(token.text, c_qualifiers) || token.kind == TokenKind::string) {
        is_const = is_const || (token.text == "const" && !value.is_pointer);
      } else {
        const bool is_word = token.kind != TokenKind::punctuation;
        value.type.append(is_word && after_word ? " " : "").append(token.text);
        after_word = is_word;
      }
    }
    value.is_output = (value.is_pointer || is_reference) && !is_const;
    std::vector<std::string_view> seen;
    classify(code_.span(type), value, seen);
    if (value.type == "void" && !value.is_pointer) value.kind = ScalarKind::none;
    return value;
  }

  RoutineValue read_argument(TokenRange range) const {
    range.last = find(range, "=");
    const bool is_array = at(range.last - 1) == "]";
    if (is_array) range.last = find(range, "[");
    const TokenSpan tokens = code_.span(range);
    const bool is_named = tokens.size() > 1 && tokens.back().kind == TokenKind::identifier &&
                          !is_one_of(tokens.back().text, "int float double complex _Complex");
    RoutineValue value = read_type({range.first, range.last - (is_named ? 1 : 0)});
    if (is_named) value.name = tokens.back().text;
    if (is_array) {
      value.is_pointer = true;
      value.is_output = std::ranges::count(tokens, "const", &Token::text) == 0;
    }
    return value;
  }

  /// `head` is what comes before an opening brace.
  std::optional<Routine> read_function(TokenRange head) const {
    Routine routine;
    if (at(head.first) == "template" && at(head.first + 1) == "<") {
      const std::size_t close = std::min(code_.closing_angle(head.first + 1), head.last);
      for (const auto [first, last] : code_.split_at_commas({head.first + 2, close}, true)) {
        if (last - first > 1 && code_.tokens[first + 1].kind == TokenKind::identifier &&
            !is_one_of(at(first), c_integer_words)) {
          routine.template_types.emplace_back(at(first + 1));
        }
      }
      head.first = close + 1;
    }
    for (std::size_t open = head.first + 1; open < head.last; ++open) {
      if (is_one_of(at(open), "= operator")) break;
      if (at(open) != "(") continue;
      const Token& name = code_.tokens[open - 1];
      const std::size_t close = std::min(code_.partner(open), head.last);
      if (is_one_of(name.text, "__attribute__ decltype alignas typeof __typeof__")) {
        open = close;
        continue;
      }
      if (open < head.first + 2 || name.kind != TokenKind::identifier || at(open - 2) == "::")
        break;
      routine.name = name.text;
      routine.position = position_of(text_, name.offset);
      const std::size_t arrow = find(head, "->");
      routine.result = read_type(arrow == head.last ? TokenRange{head.first, open - 1}
                                                    : TokenRange{arrow + 1, head.last});
      for (const TokenRange part : code_.split_at_commas({open + 1, close}, true)) {
        RoutineValue argument = read_argument(part);
        if (argument.kind != ScalarKind::none) routine.arguments.push_back(std::move(argument));
      }
      return routine;
    }
    return std::nullopt;
  }

  std::string_view text_;
  TokenTree code_;
  std::map<std::string_view, std::vector<Token>> aliases_;
};

}  // namespace

std::vector<Routine> scan_c_routines(std::string_view text) { return CScanner(text).scan(); }

}  // namespace argand
