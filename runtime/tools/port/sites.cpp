#include "tools/port/sites.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "source/outline.hpp"
#include "source/rewrite.hpp"

namespace argand::port {
namespace {

using changes::Change;
using changes::Kind;

constexpr std::size_t longest_site_text = 40;
constexpr std::string_view not_calls =
    "if while for switch return sizeof alignof decltype static_assert noexcept operator else";

std::vector<Change> branches_of(std::string_view name) {
  if (name.starts_with('c') && name != "cbrt") name.remove_prefix(1);
  if (name.ends_with('f')) name.remove_suffix(1);
  if (name == "acos") return {{Kind::reflect}, {Kind::reflect, 2}};
  if (name == "acosh") return {{Kind::reflect}, {Kind::shift, 0, 2}, {Kind::shift, 0, -2}};
  if (is_one_of(name, "sqrt rsqrt")) {
    return {{Kind::reflect}, {Kind::upper_half}, {Kind::lower_half}};
  }
  // Half a turn is what parts 2 log(z) from log(z * z).
  if (is_one_of(name, "log log1p"))
    return {{Kind::shift, 0, 2}, {Kind::shift, 0, -2}, {Kind::shift, 0, 1}, {Kind::shift, 0, -1}};
  if (is_one_of(name, "arg atan2")) return {{Kind::shift, 2}, {Kind::shift, -2}};
  if (name == "asin") return {{Kind::reflect, 1}, {Kind::reflect, -1}};
  if (name == "asinh") return {{Kind::reflect, 0, 1}, {Kind::reflect, 0, -1}};
  if (name == "atan") return {{Kind::shift, 1}, {Kind::shift, -1}};
  if (name == "atanh") return {{Kind::shift, 0, 1}, {Kind::shift, 0, -1}};
  if (name == "pow")
    return {{Kind::wind, 0, 2}, {Kind::wind, 0, -2}, {Kind::wind, 0, 1}, {Kind::wind, 0, -1}};
  return {};
}

class SiteFinder {
 public:
  SiteFinder(const Sketch& sketch, bool with_variables)
      : text_(sketch.text), outline_(outline_of(text_)), with_variables_(with_variables) {
    for (const Parameter& parameter : sketch.parameters) {
      if (parameter.type == ScalarKind::complex) variables_.insert(parameter.name);
    }
    if (outline_.f) {
      const auto [first, last] = outline_.f->argument;
      variables_.insert(std::string(at(last - 1)));
      argument_type_ = at(at(first) == "const" ? first + 1 : first);
    }
    for (std::size_t i = 0; i < outline_.tokens.size(); ++i) {
      if (!outline_.tokens[i].in_directive) visit(i);
    }
    // At one offset, what closes comes before what opens.
    std::ranges::stable_sort(edits, {}, [](const Rewrite::Edit& edit) {
      return std::pair(edit.offset, edit.replacement != ")");
    });
  }

  std::vector<Site> sites;
  std::vector<Rewrite::Edit> edits;

 private:
  std::string_view at(std::size_t i) const { return outline_.text_at(i); }

  void visit(std::size_t i) {
    const Token& token = outline_.tokens[i];
    if (token.kind == TokenKind::number && token.text.ends_with("_i")) add(i, i);
    if (token.kind != TokenKind::identifier || is_one_of(at(i - 1), ". ->")) return;
    if (declares_complex(i)) variables_.insert(std::string(token.text));
    if (outline_.enclosing(i) == outline_.size() && at(i + 1) == "(" && outline_.is_declaration(i))
      function_ = token.text;
    if (outline_.enclosing_brace(i) == outline_.size() || is_one_of(token.text, not_calls)) return;
    std::size_t first = i;
    while (first >= 2 && at(first - 1) == "::" && at(first - 2) != "return" &&
           outline_.tokens[first - 2].kind == TokenKind::identifier) {
      first -= 2;
    }
    if (!starts_operand(first)) return;
    std::size_t open = i + 1;
    if (token.text == "complex" && at(open) == "<" && at(open + 2) == ">") open += 3;
    if (at(open) == "(") {
      add_call(first, i, open);
    } else if (with_variables_ && variables_.contains(token.text) && is_read(i)) {
      add(first, i);
    }
  }

  bool declares_complex(std::size_t i) const {
    const std::size_t type = i - (at(i - 1) == "&" ? 2 : 1);
    const std::string_view name = at(at(type) == ">" ? type - 3 : type);
    return contains(name, "omplex") || name == "auto" || (!name.empty() && name == argument_type_);
  }

  bool starts_operand(std::size_t i) const {
    const std::string_view before = at(i - 1);
    if (before == ",") return at(outline_.enclosing(i)) == "(";
    if (before == "*") return i >= 2 && !contains(at(i - 2), "omplex") && at(i - 2) != "real";
    return is_one_of(before, "= ( return + - / ?") ||
           (before == ":" && !is_one_of(at(i - 3), "case"));
  }

  bool is_read(std::size_t i) const {
    if (at(i + 1) == ".") return is_one_of(at(i + 2), "real imag") && at(i + 4) == ")";
    return is_one_of(at(i + 1), "+ - * / ) , ; :") && at(i + 2) != "=";
  }

  void add_call(std::size_t first, std::size_t name, std::size_t open) {
    const std::size_t close = outline_.partner(open);
    if (close == outline_.size()) return;
    const std::vector<TokenRange> arguments = outline_.split_at_commas({open + 1, close});
    std::vector<Change> branches = branches_of(at(name));
    const bool is_power = !branches.empty() && branches.front().kind == Kind::wind;
    if (is_power && arguments.size() > 1)
      wrap(arguments.back().first, close - 1, "argand::changes::exponent(");
    // A helper that takes a root may choose its side itself, and so undo a change within it.
    if (!branches.empty()) branching_helpers_.insert(function_);
    const bool calls_helper = branches.empty() && branching_helpers_.contains(at(name));
    if (calls_helper) {
      branches = branches_of("sqrt");
      std::ranges::copy(branches_of("log"), std::back_inserter(branches));
    }
    add(first, close);
    sites.back().branches = std::move(branches);
    sites.back().calls_helper = calls_helper;
  }

  void add(std::size_t first, std::size_t last) {
    wrap(first, last, formatted("argand::changes::changed({}, ", sites.size() + 1));
    const std::size_t start = outline_.tokens[first].offset;
    std::string text = text_.substr(start, outline_.tokens[last].end() - start);
    if (text.size() > longest_site_text || contains(text, "\n"))
      text = text.substr(0, text.find('(')) + "(...)";
    sites.push_back({.position = position_of(text_, start),
                     .text = std::move(text),
                     .end = outline_.tokens[last].end()});
  }

  void wrap(std::size_t first, std::size_t last, std::string opening) {
    edits.push_back({outline_.tokens[first].offset, 0, std::move(opening)});
    edits.push_back({outline_.tokens[last].end(), 0, ")"});
  }

  const std::string& text_;
  Outline outline_;
  bool with_variables_;
  std::string_view function_;
  std::string_view argument_type_;
  std::set<std::string, std::less<>> variables_;
  std::set<std::string_view> branching_helpers_;
};

}  // namespace

ChangeableSketch make_changeable(const Sketch& sketch, bool with_variables) {
  SiteFinder finder(sketch, with_variables);
  ChangeableSketch result{sketch, std::move(finder.sites)};
  result.sketch.text = Rewrite(sketch.text, std::move(finder.edits)).text() +
                       "\nARGAND_CHOOSE_CHANGE(argand_site, argand_kind, argand_re, argand_im)\n";
  for (const auto& [name, value] : change_at(0, {}))
    result.sketch.parameters.push_back({.name = name, .type = ScalarKind::integer});
  return result;
}

Arguments change_at(std::size_t site, Change change) {
  const auto whole = [](auto number) { return Point{static_cast<double>(number), 0}; };
  // Sites count from 1 in the build, where 0 is what a static initialiser sees.
  return {{"argand_site", whole(site + 1)},
          {"argand_kind", whole(static_cast<int>(change.kind))},
          {"argand_re", whole(change.re)},
          {"argand_im", whole(change.im)}};
}

}  // namespace argand::port
