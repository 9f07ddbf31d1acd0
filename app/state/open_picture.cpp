#include "state/open_picture.hpp"

#include "state/workspace.hpp"

namespace argand {

void open_picture(Workspace& workspace, const std::filesystem::path& path) {
  const Recipe recipe = read_recipe(path);
  workspace.add_tab(recipe.name, recipe.text);
  Tab& tab = workspace.current();
  tab.folder = path.parent_path();
  tab.know_front_matter();
  tab.arguments = recipe.arguments;
  if (recipe.switches != tab.switches()) tab.chosen_switches = recipe.switches;
  workspace.choices.precision = recipe.precision;
  workspace.choices.grid.view = recipe.view;
  workspace.choices.look = {recipe.colouring};
}

}  // namespace argand
