#pragma once

#include <thread>

#include "glimmer/engine/live/fallback.h"
#include "glimmer/engine/live/frame_pacer.h"
#include "glimmer/engine/live/live_picture.h"
#include "glimmer/engine/live/mailbox.h"

namespace glimmer {

/// A LiveRenderer's thread. It takes up requests between waves, and shows each edit as soon as it can.
class LiveRenderer::Worker {
 public:
  Worker(const Device& device, std::function<void()> on_news);

  // These two are all that another thread may use.
  LiveMailbox& mailbox() { return mailbox_; }
  LivePicture& picture() { return picture_; }

 private:
  enum class Phase : uint8_t {
    Idle,
    /// Edits wait until it is done. Otherwise a drag, which is a stream of edits, would never show anything.
    FirstImage,
    PreviewShown,
    Converging,
    /// Memory ran out, and the fallback has something else to try.
    Retrying,
  };

  void run(const std::stop_token& stop);
  void serve(LiveRequests requests);
  void begin(Scene scene);
  void advance(const std::stop_token& outdated);
  Scene scene_to_render() const;
  /// Whether the image in hand is a quick one, to be followed by a finer.
  bool is_preview() const { return coarseness_ > final_coarseness_; }

  bool may_wait() const;
  void publish(bool has_new_image);
  void publish_mask();
  std::shared_ptr<const Image<uint8_t>> mask_selection() const;

  void retreat(bool can_go_on, const std::string& shortage);
  void halt(const Degradation& degradation);
  void drop_scene();
  void report(const Degradation& degradation);

  Renderer renderer_;
  Fallback fallback_;
  std::optional<Scene> scene_;  ///< The fallback's, as it was begun.
  uint64_t submission_ = 0;
  Phase phase_ = Phase::Idle;
  bool has_device_failed_ = false;

  FramePacer pacer_;
  float coarseness_ = 1.0f;  ///< What the sides of the film in hand are divided by.
  float final_coarseness_ = 1.0f;

  SceneUpdate last_restart_;
  uint32_t shown_samples_ = 0;
  bool needs_post_processing_ = false;
  std::optional<std::string> darkness_;  ///< Nothing until this view has been looked at.
  bool is_status_due_ = false;           ///< A scene has come since the last status was published.
  bool is_new_view_ = false;             ///< The selection's mask is of an earlier view or size.
  bool may_mask_wait_ = false;
  Stopwatch since_status_;

  LivePicture picture_;
  LiveMailbox mailbox_;
  std::jthread thread_;  ///< Last, so that it ends before anything that it uses.
};

}  // namespace glimmer
