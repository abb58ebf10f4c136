// Edits to a scene's lists of things that are chosen by name, such as its cameras.
#pragma once

#include <string>

#include "glimmer/scene/shared_vector.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {

/// Adds a number to a name that another entry has, so that the command line can tell them apart.
template <class Named>
void rename_entry(SharedVector<Named>& list, uint32_t entry, const std::string& name) {
  const auto is_taken = [&](const std::string& candidate) {
    for (uint32_t index = 0; index < list.size(); ++index) {
      if (index != entry && list[index].name == candidate) return true;
    }
    return false;
  };
  list.edit(entry).name = first_free_name(name, is_taken);
}

template <class Named>
void remove_entry(SharedVector<Named>& list, uint32_t entry) {
  SharedVector<Named> kept;
  for (uint32_t index = 0; index < list.size(); ++index) {
    if (index != entry) kept.push_back(list[index]);
  }
  list = kept;
}

}  // namespace glimmer::viewer
