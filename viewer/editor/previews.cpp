#include "viewer/editor/previews.h"

#include <algorithm>
#include <utility>

#include "glimmer/engine/renderer.h"
#include "glimmer/scene/blur_map.h"
#include "viewer/editor/notifications.h"
#include "viewer/materials/thumbnail.h"

namespace glimmer::viewer {
namespace {

constexpr size_t kMostPreviews = 256;

/// Making the levels of a large image would take longer than the preview does.
Scene with_small_images(Scene scene) {
  constexpr ImageSize kSize{128, 128};
  for (uint32_t index = 0; index < scene.textures.size(); ++index) {
    Texture& texture = scene.textures.edit(index);
    texture.sampling.srgb |= std::holds_alternative<FloatImage>(*texture.image);
    texture.image = std::make_shared<const AnyImage>(make_thumbnail(*texture.image, kSize));
  }
  if (auto& map = scene.environment.image)
    map = std::make_shared<const FloatImage>(shrink_map(*map, kSize.height));
  return scene;
}

}  // namespace

Previews::Previews(std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

ImTextureID Previews::picture(const std::string& key, const Scene& scene) {
  collect();
  Entry& entry = entries_[key];
  entry.last_use = ++uses_;
  const std::scoped_lock lock(mutex_);
  if (entry.scene != scene && !(entry.scene && ImGui::IsAnyItemActive())) {
    entry.scene = scene;
    std::erase_if(waiting_, [&](const Job& job) { return job.key == key; });
    waiting_.push_back({key, scene});
    has_work_.notify_one();
  }
  if (const auto job = std::ranges::find(waiting_, key, &Job::key); job != waiting_.end())
    job->last_wanted = ImGui::GetFrameCount();
  return entry.image ? entry.image->id() : ImTextureID();
}

void Previews::clear() {
  entries_.clear();
  const std::scoped_lock lock(mutex_);
  waiting_.clear();
}

void Previews::collect() {
  const std::scoped_lock lock(mutex_);
  for (auto& [key, image] : std::exchange(finished_, {})) {
    if (const auto entry = entries_.find(key); entry != entries_.end())
      entry->second.image.emplace(std::move(image));
  }
  if (entries_.size() <= kMostPreviews) return;
  const auto oldest =
      std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.last_use; });
  std::erase_if(waiting_, [&](const auto& job) { return job.key == oldest->first; });
  entries_.erase(oldest);
}

void Previews::run(const std::stop_token& stop) {
  std::optional<Renderer> renderer;
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const auto next = std::ranges::max_element(waiting_, {}, &Job::last_wanted);
    const Job job = std::move(*next);
    waiting_.erase(next);
    lock.unlock();
    ByteImage image;
    // A preview that fails stays blank. If the cause matters, the window's own picture reports it.
    error_from([&] {
      if (!renderer) renderer.emplace(Device::cpu());
      renderer->set_scene(with_small_images(job.scene));
      while (!renderer->finished() && !stop.stop_requested()) renderer->step();
      image = renderer->picture();
    });
    lock.lock();
    if (!image.pixels.empty()) finished_[job.key] = std::move(image);
    if (waiting_.empty()) renderer.reset();
    wake_();
  }
}

}  // namespace glimmer::viewer
