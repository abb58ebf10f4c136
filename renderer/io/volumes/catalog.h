// The grids of an OpenVDB or NanoVDB file. Each is read only if it is wanted.
#pragma once

#include "glimmer/io/volumes/sparse_field.h"

namespace glimmer {

struct CatalogEntry {
  std::string name;
  std::function<SparseField()> read;  ///< Null unless the values are single real numbers.
};

using Catalog = std::vector<CatalogEntry>;

/// These throw FileError. The file's bytes and its path must outlive the result.
Catalog list_openvdb_grids(ByteReader file);
Catalog list_nanovdb_grids(ByteReader file);

/// The first with this name that can be read, or null.
const CatalogEntry* find_grid(const Catalog& catalog, std::string_view name);

}  // namespace glimmer
