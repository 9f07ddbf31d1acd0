#include <algorithm>
#include <map>
#include <span>

#include "base/text.hpp"
#include "source/scanners.hpp"
#include "source/tokens.hpp"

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

/// The index of the bracket that closes the one at `open`, or the size if none does.
std::size_t closing_bracket(TokenSpan tokens, std::size_t open) {
  constexpr std::string_view pairs = "()[]{}<>";
  const std::string_view closer = pairs.substr(pairs.find(tokens[open].text) + 1, 1);
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].text == tokens[open].text) ++depth;
    if (tokens[i].text == closer && --depth == 0) return i;
  }
  return tokens.size();
}

std::vector<TokenSpan> split_at_commas(TokenSpan tokens) {
  std::vector<TokenSpan> parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (is_one_of(tokens[i].text, "( [ { <")) {
      i = closing_bracket(tokens, i);
    } else if (tokens[i].text == ",") {
      parts.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    }
  }
  if (start < tokens.size()) parts.push_back(tokens.subspan(start));
  return parts;
}

class CScanner {
 public:
  explicit CScanner(std::string_view text) : text_(text) {
    const std::vector<Token> all = tokenize(text);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].kind != TokenKind::comment && !all[i].in_directive) tokens_.push_back(all[i]);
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
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!is_one_of(tokens_[i].text, "; { }")) continue;
      const TokenSpan head = TokenSpan(tokens_).subspan(start, i - start);
      if (tokens_[i].text == ";") {
        note_alias(head);
      } else if (tokens_[i].text == "}") {
        if (scopes.size() > 1) scopes.pop_back();
      } else if (const std::optional<std::string> name = opened_scope(head)) {
        const bool nests = !scopes.back().empty() && !name->empty();
        scopes.push_back(scopes.back() + (nests ? "::" : "") + *name);
      } else {
        i = closing_bracket(tokens_, i);
        if (std::optional<Routine> routine = read_function(head)) {
          routine->scope = scopes.back();
          routine->begin = head.front().offset;
          routine->end = i < tokens_.size() ? tokens_[i].end() : text_.size();
          routines.push_back(std::move(*routine));
        }
      }
      start = i + 1;
    }
    return routines;
  }

 private:
  /// The name of a namespace. `extern "C"` opens a scope without one.
  static std::optional<std::string> opened_scope(TokenSpan head) {
    if (head.size() == 2 && head[0].text == "extern") return "";
    const auto word = std::ranges::find(head, "namespace", &Token::text);
    if (word == head.end()) return std::nullopt;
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

  RoutineValue read_type(TokenSpan tokens) const {
    RoutineValue value;
    bool is_const = false;
    bool is_reference = false;
    bool after_word = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (token.text == "__attribute__" && i + 1 < tokens.size() && tokens[i + 1].text == "(") {
        i = closing_bracket(tokens, i + 1);
      } else if (token.text == "[") {
        i = closing_bracket(tokens, i);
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
    classify(tokens, value, seen);
    if (value.type == "void" && !value.is_pointer) value.kind = ScalarKind::none;
    return value;
  }

  RoutineValue read_argument(TokenSpan tokens) const {
    tokens = {tokens.begin(), std::ranges::find(tokens, "=", &Token::text)};
    const bool is_array = !tokens.empty() && tokens.back().text == "]";
    if (is_array) tokens = {tokens.begin(), std::ranges::find(tokens, "[", &Token::text)};
    const bool is_named = tokens.size() > 1 && tokens.back().kind == TokenKind::identifier &&
                          !is_one_of(tokens.back().text, "int float double complex _Complex");
    RoutineValue value = read_type(tokens.first(tokens.size() - (is_named ? 1 : 0)));
    if (is_named) value.name = tokens.back().text;
    if (is_array) {
      value.is_pointer = true;
      value.is_output = std::ranges::count(tokens, "const", &Token::text) == 0;
    }
    return value;
  }

  /// `head` is what comes before an opening brace.
  std::optional<Routine> read_function(TokenSpan head) const {
    Routine routine;
    if (head.size() > 2 && head[0].text == "template" && head[1].text == "<") {
      const std::size_t close = closing_bracket(head, 1);
      for (const TokenSpan part : split_at_commas(head.subspan(2, close - 2))) {
        if (part.size() > 1 && part[1].kind == TokenKind::identifier &&
            !is_one_of(part[0].text, c_integer_words)) {
          routine.template_types.emplace_back(part[1].text);
        }
      }
      head = head.subspan(std::min(close + 1, head.size()));
    }
    for (std::size_t open = 1; open < head.size(); ++open) {
      if (is_one_of(head[open].text, "= operator")) break;
      if (head[open].text != "(") continue;
      const Token& name = head[open - 1];
      const std::size_t close = closing_bracket(head, open);
      if (is_one_of(name.text, "__attribute__ decltype alignas typeof __typeof__")) {
        open = close;
        continue;
      }
      if (open < 2 || name.kind != TokenKind::identifier || head[open - 2].text == "::") break;
      routine.name = name.text;
      routine.position = position_of(text_, name.offset);
      const auto arrow = std::ranges::find(head, "->", &Token::text);
      routine.result =
          read_type(arrow == head.end() ? head.first(open - 1) : TokenSpan(arrow + 1, head.end()));
      for (const TokenSpan part : split_at_commas(head.subspan(open + 1, close - open - 1))) {
        RoutineValue argument = read_argument(part);
        if (argument.kind != ScalarKind::none) routine.arguments.push_back(std::move(argument));
      }
      return routine;
    }
    return std::nullopt;
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  std::map<std::string_view, std::vector<Token>> aliases_;
};

}  // namespace

std::vector<Routine> scan_c_routines(std::string_view text) { return CScanner(text).scan(); }

}  // namespace argand
