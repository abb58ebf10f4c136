// The work of opening and saving grows in step with the number of imports. It is counted in bytes allocated,
// which is why this is a program of its own.
#include <atomic>
#include <cstdlib>

#include <fmt/format.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "support/loading.h"

namespace {

std::atomic<size_t> allocated_bytes = 0;

}  // namespace

// Inlining these would make GCC take them for a mismatched pair.
[[gnu::noinline]] void* operator new(size_t size) {
  allocated_bytes += size;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace glimmer {
namespace {

TEST_F(Loading, ManyImportsTakeWorkInProportion) {
  const auto work_for = [&](int count) {
    std::string imports;
    for (int index = 0; index < count; ++index) {
      const bool is_missing = index % 4 == 0;
      const std::string name = fmt::format("{}/{}.obj", is_missing ? "gone" : "models", index);
      if (!is_missing) folder.write("scene/" + name, "o Part\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
      imports += fmt::format(R"({}"{}": {{"file": "{}", "nodes": {{"Part": {{"hidden": true}}}}}})",
                             index == 0 ? "" : ",", index, name);
    }
    // Missing files are looked for beside the scene's folder too, where other tests must not be at work.
    const auto file = folder.write("scene/a.glimmer", R"({"glimmer": 3, "imports": {)" + imports + "}}");
    const size_t at_start = allocated_bytes;
    const OpenedScene opened = open_scene(file);
    const size_t when_open = allocated_bytes;
    save_scene(file, opened.scene, opened.provenance);
    EXPECT_EQ(opened.provenance.missing_imports.size(), count / 4);
    return std::pair(when_open - at_start, allocated_bytes - when_open);
  };
  const auto [opening_few, saving_few] = work_for(200);
  const auto [opening_many, saving_many] = work_for(1600);
  EXPECT_LT(opening_many, 10 * opening_few);
  EXPECT_LT(saving_many, 10 * saving_few);
}

}  // namespace
}  // namespace glimmer
