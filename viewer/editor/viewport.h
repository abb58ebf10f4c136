#pragma once

#include "glimmer/engine/live/live_renderer.h"
#include "glimmer/engine/projection.h"
#include "glimmer/engine/stopwatch.h"
#include "viewer/display/picture.h"
#include "viewer/editor/session_stats.h"

namespace glimmer::viewer {

/// Keeps a picture in step with a scene: edits go to the renderer, and its frames come back to OpenGL.
class Viewport {
 public:
  /// It keeps `stats` up to date. `on_update` is called from another thread when there is something for
  /// refresh(), or a pick has been answered.
  Viewport(const Device& device, DisplayChoice display, SessionStats& stats, std::function<void()> on_update);

  /// Renders this scene at this size from now on. It costs next to nothing if neither has changed.
  void show(const Scene& scene, ImageSize size);

  /// Brings the newest frame into the picture. What goes wrong with the device becomes a degradation().
  void refresh();

  /// Declares that the next show() is of another document, so that the degradations so far no longer apply.
  void begin_scene();
  /// Whether the renderer has given a picture of this document, or has reported why it cannot.
  bool has_tried_scene() const { return status_.submission >= first_of_scene_; }

  /// How the picture falls short of the scene, if it does.
  Degradation degradation() const;
  /// Retries after a degradation. Call it when memory has been freed.
  void try_again();
  void give_back_memory() const { renderer_->display_device().give_back_memory(); }
  /// Goes on with the same scene on another device. The old picture stays until there is a new one.
  void move_to(const Device& device);
  bool is_on_gpu() const { return renderer_->display_device().is_cuda(); }

  /// Asks the renderer what is at this pixel of the picture. The future is invalid if there is no scene yet.
  std::future<std::optional<Pick>> pick(Vec2 pixel);
  std::future<std::optional<Pick>> pick_along(const Ray& ray) { return renderer_->pick_along(ray); }

  /// Draws a line of this many pixels around the nodes with these ids, in the window only.
  void outline(const std::vector<NodeId>& nodes, float width);

  /// The camera and the size of the scene that is being rendered.
  Projection projection() const;

  /// Makes a low-priority queue on the rendering device, for a background job.
  Device new_queue() const { return renderer_->display_device().new_queue(Urgency::Background); }

  const Picture& picture() const { return picture_; }
  /// Why the picture is black or its textures are reduced, if either is so.
  const std::string& warning() const {
    return status_.darkness.empty() ? status_.texture_loss : status_.darkness;
  }
  float metered_exposure() const { return status_.metered_exposure; }

 private:
  void poll_renderer();
  void present();
  void record_frame();

  SessionStats& stats_;
  std::function<void()> on_update_;
  std::unique_ptr<LiveRenderer> renderer_;
  Picture picture_;
  std::optional<Scene> submitted_;
  uint64_t submissions_ = 0;
  uint64_t first_of_scene_ = 0;  ///< The submission that begins the document.
  bool stale_ = false;
  LiveStatus status_;
  /// A degradation on the window's thread. Those of the render thread are in `status_`.
  Degradation display_degradation_;
  std::vector<NodeId> outlined_;
  float outline_width_ = 0.0f;
  Stopwatch clock_;
};

/// Finds what is at a pixel for the tools, and calls them back once the render thread has answered.
class Picker {
 public:
  using PickCallback = std::function<void(const std::optional<Pick>&)>;

  /// `show_scene` brings the viewport up to date with the edits so far, and returns the document's nodes.
  Picker(Viewport& viewport, std::function<SharedVector<Node>()> show_scene)
      : viewport_(viewport), show_scene_(std::move(show_scene)) {}

  /// A newer request replaces one that is still unanswered.
  void pick(Vec2 pixel, PickCallback answered);
  void cancel() { answered_ = {}; }

  /// Calls back if the answer has come. What is not among `nodes` was added for display, as by a heat map. A
  /// pick on that has a position but no node.
  void finish_ready(const SharedVector<Node>& nodes);

 private:
  Viewport& viewport_;
  std::function<SharedVector<Node>()> show_scene_;
  Vec2 pixel_{0.0f};
  SharedVector<Node> nodes_when_asked_;
  std::future<std::optional<Pick>> answer_;
  PickCallback answered_;
};

}  // namespace glimmer::viewer
