#include "glimmer/engine/live/live_renderer.h"

#include "glimmer/engine/live/worker.h"

namespace glimmer {

LiveRenderer::LiveRenderer(const Device& device, std::function<void()> on_news)
    : worker_(std::make_unique<Worker>(device, std::move(on_news))) {}

LiveRenderer::~LiveRenderer() = default;

uint64_t LiveRenderer::submit(Scene scene) { return worker_->mailbox().submit(std::move(scene)); }

void LiveRenderer::try_again() { worker_->mailbox().try_again(); }

void LiveRenderer::select(std::vector<NodeId> nodes) { worker_->mailbox().select(std::move(nodes)); }

LiveStatus LiveRenderer::status() const { return worker_->mailbox().status(); }

std::future<std::optional<Pick>> LiveRenderer::pick(Vec2 point) {
  return worker_->mailbox().pick([point](Renderer& renderer) { return renderer.pick(point); });
}

std::future<std::optional<Pick>> LiveRenderer::pick_along(const Ray& ray) {
  return worker_->mailbox().pick([ray](Renderer& renderer) { return renderer.pick_along(ray); });
}

const Device& LiveRenderer::display_device() const { return worker_->picture().display_device(); }

void LiveRenderer::present(const DisplaySettings& display, ImageSize size, Rgba8* pixels) {
  worker_->picture().present(display, size, pixels);
}

}  // namespace glimmer
