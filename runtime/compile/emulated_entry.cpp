#include "compile/emulated_entry.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "compile/gpu_only.hpp"

namespace argand {
namespace {

class Editor {
 public:
  explicit Editor(const Outline& outline) : outline_(outline) {}

  std::vector<Rewrite::Edit> edits() {
    for (std::size_t i = 0; i < outline_.tokens.size(); ++i) {
      if (at(i) == "__shared__") edit_shared(i);
      // Checks need every call inlined, and g++ would carry a restricted value across a barrier.
      if (at(i) == "__noinline__" || at(i) == "__restrict__") replace(i, "");
      if (at(i).starts_with("<cub/") && outline_.mentions("cuda")) {
        replace(i, "<cub/with_functors.cuh>");
      }
    }
    std::ranges::sort(edits_, {}, &Rewrite::Edit::offset);
    return edits_;
  }

 private:
  std::string_view at(std::size_t i) const { return outline_.text_at(i); }

  void replace(std::size_t i, std::string text) {
    const Token& token = outline_.tokens[i];
    if (std::ranges::count(edits_, token.offset, &Rewrite::Edit::offset) != 0) return;
    edits_.push_back({token.offset, token.text.size(), std::move(text)});
  }

  void edit_shared(std::size_t keyword) {
    const bool in_macro = outline_.tokens[keyword].in_directive;
    const auto is_inside = [&](std::size_t i) {
      return !at(i).empty() && !is_one_of(at(i), "; { }") &&
             outline_.tokens[i].in_directive == in_macro &&
             outline_.tokens[i].kind != TokenKind::directive;
    };
    TokenRange declaration{keyword, keyword};
    while (is_inside(declaration.first - 1)) --declaration.first;
    while (is_inside(declaration.last)) ++declaration.last;

    for (std::size_t i = declaration.first; i < declaration.last; ++i) {
      // g++ allows it only at the start, and every shared variable is amply aligned already.
      if (at(i) == "alignas") replace(i, "ARGAND_IGNORE");
      if (at(i) == "extern") {
        const std::size_t brace = outline_.enclosing_brace(keyword);
        const bool is_local =
            in_macro || (brace < outline_.size() && !outline_.opens_namespace(brace));
        if (is_local) replace(i, "");
        replace(keyword, "");
        if (!is_local) replace(i, "extern __thread");
        bind_to_dynamic_memory(declaration, is_local);
      }
    }
  }

  /// A local array becomes a reference, since g++ ignores an assembler name inside a template.
  void bind_to_dynamic_memory(TokenRange declaration, bool is_local) {
    for (std::size_t name = declaration.first; name < declaration.last; ++name) {
      if (at(name + 1) != "[" || at(name + 2) != "]") continue;
      std::size_t close = name + 2;
      while (at(close + 1) == "[") {
        do {
          ++close;
        } while (close < declaration.last && at(close) != "]");
      }
      if (close >= declaration.last) return;
      if (is_local) replace(name, formatted("(&{})", at(name)));
      replace(close, is_local ? "] = argand::emulator::DynamicShared()"
                              : R"(] asm("argand_dynamic_shared"))");
    }
  }

  const Outline& outline_;
  std::vector<Rewrite::Edit> edits_;
};

}  // namespace

std::string emulated_entry_code(std::span<const std::string> kernels, std::size_t parameter_count) {
  std::string code = "ARGAND_KERNELS(";
  for (std::size_t i = 0; i < parameter_count; ++i) code += formatted("ARGAND_SET({}) ", i);
  code += ",";
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    code += formatted(" ARGAND_KERNEL({}, {})", i, kernels[i]);
  }
  return code + ")\n";
}

std::vector<Rewrite::Edit> emulated_edits(const Sketch& sketch, const Outline& outline) {
  refuse_gpu_only(sketch, outline);
  return Editor(outline).edits();
}

}  // namespace argand
