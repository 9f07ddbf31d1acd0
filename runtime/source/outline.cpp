#include "source/outline.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"

namespace argand {
namespace {

/// Words after which an identifier is used, not declared.
constexpr std::string_view non_types =
    "return else case do const constexpr static inline extern volatile typedef typename operator "
    "new sizeof friend mutable register __device__ __host__ __global__ __shared__ __constant__ "
    "__forceinline__ __noinline__ __inline__ thread_local";

/// Whether the `>` at `index` closes template arguments, and so is no comparison.
bool closes_template(const Outline& outline, std::size_t index) {
  // Without a bound, a long list of comparisons would take quadratic time.
  constexpr std::size_t most_tokens = 256;
  int angles = 0;
  const std::size_t earliest = index - std::min(index, most_tokens);
  for (std::size_t i = index; i >= earliest && i <= index; --i) {
    const std::string_view text = outline.text_at(i);
    if (is_one_of(text, ") ]")) i = outline.partner(i);
    if (i > index) return false;
    const bool joins_conditions = is_one_of(text, "& |") && outline.text_at(i - 1) == text &&
                                  !is_one_of(outline.text_at(i + 1), "> ,");
    if (joins_conditions || is_one_of(text, "; { } ? ( [")) return false;
    if (text == ">") ++angles;
    if (text == "<" && --angles == 0) return true;
  }
  return false;
}

/// Walks the top level of a sketch, one declaration or directive at a time.
class Scanner {
 public:
  Scanner(std::string_view source, Outline& outline) : source_(source), outline_(outline) {}

  void scan() {
    for (std::size_t i = 0; i < outline_.tokens.size(); ++i) {
      if (outline_.tokens[i].kind == TokenKind::directive) {
        i = scan_directive(i);
      } else {
        scan_code(i);
      }
    }
  }

 private:
  /// Returns the index of the directive's last token.
  std::size_t scan_directive(std::size_t first) {
    const std::vector<Token>& tokens = outline_.tokens;
    const std::size_t last = outline_.operands_of(first).last - 1;
    const std::string_view word = trim(tokens[first].text.substr(1));
    const std::string_view operand = last > first ? tokens[first + 1].text : "";
    leading_ = leading_ && word == "include" && operand.starts_with('<');
    if (leading_) outline_.leading_includes.push_back(operand);
    if (word.starts_with("if")) ++conditionals_;
    if (word == "endif" && conditionals_ > 0) --conditionals_;
    if (word == "include") types_pending_ = true;
    if (word == "define") declare(operand);
    if (!in_declaration_ && conditionals_ == 0) {
      const std::size_t line_end = source_.find('\n', tokens[last].end());
      finish_item(line_end == std::string_view::npos ? source_.size() : line_end + 1);
    }
    return last;
  }

  void scan_code(std::size_t i) {
    const Token& token = outline_.tokens[i];
    leading_ = false;
    in_declaration_ = true;
    if (token.text == "{" && outline_.partner(i) == outline_.size())
      outline_.unclosed_brace = token.offset;
    if (is_one_of(token.text, "{ (") || outline_.text_at(outline_.enclosing(i)) == "(" ||
        outline_.enclosing_brace(i) != outline_.size()) {
      return;
    }

    if (token.text == "template") is_template_ = true;
    if (token.text == "namespace") types_pending_ = true;
    if (token.kind == TokenKind::identifier && declares_global(i)) {
      declare(token.text);
      if (token.text == "f" && outline_.text_at(i + 1) == "(") record_f(i);
    }
    // A class goes on to its semicolon, but a function ends with its brace.
    if (is_one_of(token.text, "struct class union enum typedef")) needs_semicolon_ = true;
    if (token.text == ")" && outline_.text_at(i + 1) == "{") needs_semicolon_ = false;
    if (token.text == ";" || (token.text == "}" && !needs_semicolon_)) {
      in_declaration_ = is_template_ = needs_semicolon_ = false;
      if (conditionals_ == 0) finish_item(token.end());
    }
  }

  bool declares_global(std::size_t i) const {
    // `using thrust::complex;` and `typedef struct {...} complex;`
    const bool ends_declaration =
        outline_.text_at(i + 1) == ";" && is_one_of(outline_.text_at(i - 1), ":: }");
    return ends_declaration || outline_.is_declaration(i);
  }

  void declare(std::string_view name) {
    outline_.global_names.insert(name);
    names_pending_.push_back(name);
  }

  void finish_item(std::size_t offset) {
    for (const std::string_view name : names_pending_) known_at_[name] = offset;
    names_pending_.clear();
    if (std::exchange(types_pending_, false)) headers_known_at_ = offset;
  }

  void record_f(std::size_t name) {
    MapFunction f{name, {name + 2, outline_.partner(name + 1)}, is_template_, headers_known_at_};
    for (std::size_t i = f.argument.first; i < f.argument.last; ++i) {
      if (outline_.text_at(i) == "auto") f.is_template = true;
      const auto known = known_at_.find(outline_.text_at(i));
      if (known != known_at_.end() && !outline_.is_declaration(i)) {
        f.type_known_at = std::max(f.type_known_at, known->second);
      }
    }
    outline_.f = f;
  }

  std::string_view source_;
  Outline& outline_;

  int conditionals_ = 0;
  bool leading_ = true;
  bool in_declaration_ = false;
  bool is_template_ = false;
  bool needs_semicolon_ = false;
  bool types_pending_ = false;  ///< An include or a namespace may have brought in any type.
  std::vector<std::string_view> names_pending_;
  std::map<std::string_view, std::size_t> known_at_;
  std::size_t headers_known_at_ = 0;
};

}  // namespace

bool Outline::mentions(std::string_view word) const {
  return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

bool Outline::is_declaration(std::size_t index) const {
  if (index == 0 || tokens[index - 1].in_directive != tokens[index].in_directive) return false;
  const Token& before = tokens[index - 1];
  const std::string_view after = text_at(index + 1);
  if (before.kind == TokenKind::identifier) {
    // The body of `#define NAME complex` is a use.
    const bool starts_macro_body = index >= 2 && tokens[index - 2].kind == TokenKind::directive;
    return !starts_macro_body && !is_one_of(before.text, non_types) &&
           is_one_of(after, "= ; , ( ) [ { :");
  }
  // `complex<float> real;`, but not `template <class T> complex<T> g(...)`.
  return before.text == ">" && is_one_of(after, "= ; , ( ) [ {") &&
         closes_template(*this, index - 1);
}

Outline outline_of(std::string_view source) {
  std::vector<Token> tokens = tokenize(source);
  std::erase_if(tokens, [](const Token& token) { return token.kind == TokenKind::comment; });
  Outline outline{TokenTree(std::move(tokens))};
  Scanner(source, outline).scan();
  return outline;
}

}  // namespace argand
