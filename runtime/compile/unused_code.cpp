#include "compile/unused_code.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "source/outline.hpp"

namespace argand {
namespace {

/// A global declaration or a macro.
struct Item {
  std::vector<const Token*> tokens;
  std::string_view name;  ///< Empty if it may be used without being named, as an operator is.
  bool is_kept = false;
};

std::string_view declared_name(const std::vector<const Token*>& tokens) {
  constexpr std::string_view attributes = "__launch_bounds__ __align__ alignas __attribute__";
  std::string_view last;
  int depth = 0;
  bool in_attribute = false;
  for (const Token* token : tokens) {
    const std::string_view text = token->text;
    if (text == "<" || (text == "(" && (in_attribute || depth > 0))) {
      ++depth;
    } else if (depth > 0) {
      if (text == ">" || text == ")") --depth;
    } else if (is_one_of(text, "( [ { = ; :")) {
      return last;
    } else if (is_one_of(text, "operator enum static_assert , ::") ||
               (text == "namespace" && last == "using")) {
      // After `::` the name may still be the type's, which the next identifier replaces.
      if (text != "::") return {};
    } else if (token->kind == TokenKind::identifier) {
      in_attribute = is_one_of(text, attributes);
      if (!in_attribute) last = text;
    }
  }
  return {};
}

bool opens_scope(const std::vector<const Token*>& tokens) {
  return tokens.front()->text == "namespace" ||
         (tokens.size() == 3 && tokens.front()->text == "extern");
}

/// Unlike a function that returns `struct name`.
bool defines_type(const std::vector<const Token*>& tokens) {
  const auto body = std::ranges::find(tokens, "{", &Token::text);
  return is_one_of(tokens.front()->text, "typedef struct") && (*std::prev(body))->text != ")";
}

/// As in `const double a = 1, b = 2;`.
bool declares_several(const std::vector<const Token*>& tokens) {
  int depth = 0;
  bool has_value = false;
  for (const Token* token : tokens) {
    if (is_one_of(token->text, "( {")) ++depth;
    if (is_one_of(token->text, ") }")) --depth;
    has_value = has_value || is_one_of(token->text, "= ) ] }");
    if (token->text == "," && depth == 0 && has_value) return tokens.back()->text == ";";
  }
  return false;
}

std::vector<Item> split_declarations(const Outline& outline) {
  std::vector<Item> items;
  std::vector<const Token*> pending;
  int depth = 0;
  for (std::size_t i = 0; i < outline.tokens.size(); ++i) {
    const Token& token = outline.tokens[i];
    if (token.in_directive || (token.text == "}" && depth == 0)) continue;
    pending.push_back(&token);
    if (token.text == "{" && depth == 0 && opens_scope(pending)) {
      pending.clear();
      continue;
    }
    if (is_one_of(token.text, "{ (")) ++depth;
    if (is_one_of(token.text, "} )") && depth > 0) --depth;
    const bool ends_body =
        token.text == "}" && !is_one_of(outline.text_at(i + 1), "; ,") && !defines_type(pending);
    if (depth != 0 || (token.text != ";" && !ends_body)) continue;
    // A typedef's name comes last, after any struct's.
    const bool is_typedef = pending.front()->text == "typedef";
    const std::string_view name = is_typedef ? outline.text_at(i - 1) : declared_name(pending);
    const bool is_nameless = declares_several(pending);
    items.push_back({std::move(pending), is_nameless ? "" : name});
    pending.clear();
  }
  return items;
}

void add_macros(const Outline& outline, std::vector<Item>& items) {
  const std::vector<Token>& tokens = outline.tokens;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::directive || !tokens[i].text.ends_with("define")) continue;
    Item& macro = items.emplace_back(Item{.name = tokens[i + 1].text});
    for (std::size_t k = i + 1; k < tokens.size() && tokens[k].in_directive; ++k) {
      if (tokens[k].kind == TokenKind::directive) break;
      macro.tokens.push_back(&tokens[k]);
    }
  }
}

bool is_kernel(const Item& item) {
  return std::ranges::count(item.tokens, "__global__", &Token::text) != 0;
}

void keep_what_is_used(std::vector<Item>& items, std::string_view root) {
  std::set<std::string_view> used{root, ""};
  for (bool grew = true; grew;) {
    grew = false;
    for (Item& item : items) {
      // The root may share a name with a kernel, as a buffer or a local often does.
      if (item.is_kept || !used.contains(item.name) || is_kernel(item)) continue;
      item.is_kept = grew = true;
      for (const Token* token : item.tokens) used.insert(token->text);
    }
  }
}

}  // namespace

std::string blank_unused_code(std::string_view source, std::string_view root) {
  const Outline outline = outline_of(source);
  std::vector<Item> items = split_declarations(outline);
  add_macros(outline, items);
  keep_what_is_used(items, root);

  std::string text(source);
  const auto blank = [&](const Token& token) {
    text.replace(token.offset, token.text.size(), token.text.size(), ' ');
  };
  for (const Item& item : items) {
    for (const Token* token : item.tokens) {
      if (!item.is_kept && !token->in_directive) blank(*token);
    }
  }
  for (std::size_t i = 1; i < outline.tokens.size(); ++i) {
    const Token& token = outline.tokens[i];
    const auto names = [&](std::string_view start) { return token.text.starts_with(start); };
    if (token.kind == TokenKind::string && (names("<cub/") || names("<cooperative_groups") ||
                                            names("<argand/collective") || names("<mma.h"))) {
      blank(outline.tokens[i - 1]);
      blank(token);
    }
  }
  return text;
}

}  // namespace argand
