#include "widgets/markdown.hpp"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <memory>

// Its header, cmark-gfm-core-extensions.h, includes a config.h that the package leaves out.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace argand::markdown {
namespace {

/// Deeper nesting is left out: it would have no room, and could exhaust the stack.
constexpr int deepest_nesting = 24;

std::string or_empty(const char* text) { return text != nullptr ? text : ""; }

void collect_runs(cmark_node* parent, const Run& style, int depth, std::vector<Run>& runs) {
  if (depth > deepest_nesting) return;
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    Run run = style;
    run.text = or_empty(cmark_node_get_literal(node));
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_SOFTBREAK: run.text = " "; break;
      case CMARK_NODE_LINEBREAK: run.text = "\n"; break;
      case CMARK_NODE_CODE: run.is_code = true; break;
      case CMARK_NODE_STRONG: run.is_strong = true; break;
      case CMARK_NODE_EMPH: run.is_emphasised = true; break;
      case CMARK_NODE_LINK: run.link = or_empty(cmark_node_get_url(node)); break;
      case CMARK_NODE_HTML_INLINE:
        if (run.text.starts_with("<!--")) continue;
        break;
      case CMARK_NODE_IMAGE: {
        std::vector<Run> description;
        collect_runs(node, {}, depth + 1, description);
        for (const Run& part : description) run.text += part.text;
        run.picture = or_empty(cmark_node_get_url(node));
        runs.push_back(run);
        continue;
      }
      default: break;
    }
    if (!run.text.empty()) runs.push_back(run);
    collect_runs(node, run, depth + 1, runs);
  }
}

std::vector<Block> blocks_under(cmark_node* parent, int depth) {
  std::vector<Block> blocks;
  if (depth > deepest_nesting) return blocks;
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    Block block;
    const std::string type = or_empty(cmark_node_get_type_string(node));
    const std::string literal = or_empty(cmark_node_get_literal(node));
    if (type == "paragraph" || type == "table_cell" || type == "heading") {
      if (type == "heading") block = {Kind::heading, cmark_node_get_heading_level(node)};
      collect_runs(node, {}, 0, block.runs);
    } else if (type == "code_block" || type == "html_block") {
      if (type == "html_block" && literal.starts_with("<!--")) continue;
      block = {.kind = Kind::code,
               .code = literal,
               .language = or_empty(cmark_node_get_fence_info(node))};
    } else if (type == "thematic_break") {
      block.kind = Kind::rule;
    } else if (type == "list") {
      const bool is_numbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST;
      block = {Kind::list, is_numbered ? cmark_node_get_list_start(node) : -1};
    } else if (type == "table") {
      block.kind = Kind::table;
    } else if (type.starts_with("table_")) {
      block.kind = Kind::row;
    } else {
      block.kind = type == "block_quote" ? Kind::quote : Kind::item;
    }
    if (block.kind != Kind::paragraph && block.kind != Kind::heading)
      block.children = blocks_under(node, depth + 1);
    blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace

std::vector<Block> parse(std::string_view text) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  for (const char* name : {"table", "autolink"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
      cmark_parser_finish(parser.get()), cmark_node_free);
  return blocks_under(root.get(), 0);
}

}  // namespace argand::markdown
