#include "glimmer/ray_tracer.h"

#include <numeric>

#include "arrays.h"
#include "glimmer/engine/ray_tracer.h"

namespace glimmer::api {

namespace {

/// A caller's rays, where the device can read them.
class InputRays {
 public:
  InputRays(const glimmer::Device& queue, const RayArrays& rays) : queue_(queue) {
    if (rays.rays) {
      arrays_.whole = take<float>(*rays.rays, Element::Float32, 8, "rays").first;
    } else {
      if (rays.origins.element == Element::Float64) {
        arrays_.precise_origins = take<double>(rays.origins, Element::Float64, 3, "origins");
      } else {
        arrays_.origins = take<float>(rays.origins, Element::Float32, 3, "origins");
      }
      arrays_.directions = take<float>(rays.directions, Element::Float32, 3, "directions");
      arrays_.t_min = rays.t_min;
      arrays_.t_max = rays.t_max;
    }
    arrays_.count = std::reduce(shape_.begin(), shape_.end(), size_t{1}, std::multiplies());
  }

  const glimmer::RayArrays& arrays() const { return arrays_; }

  /// Makes an array that has a value for each ray, and points `values` at it.
  template <class Value>
  Array new_answers(Value*& values, Element element, size_t channels = 1) const {
    return new_output(queue_, values, element, shape_, channels);
  }

 private:
  template <class Number>
  Rows<Number> take(const ArrayView& view, Element element, uint32_t width, std::string_view name) {
    if (view.shape.empty() || view.shape.back() != width)
      throw ArgumentError(
          fmt::format("{} must have the shape (N, {}), not {}", name, width, describe_shape(view.shape)));
    const std::vector<size_t> rows(view.shape.begin(), view.shape.end() - 1);
    if (!rows.empty() && !shape_.empty() && rows != shape_)
      throw ArgumentError(fmt::format("there are {} origins, but {} directions", describe_shape(shape_),
                                      describe_shape(rows)));
    if (!rows.empty()) shape_ = rows;
    return {inputs_.emplace_back(queue_, view, element, name).data<Number>(), rows.empty() ? 0 : width};
  }

  glimmer::Device queue_;
  std::vector<InputArray> inputs_;
  std::vector<size_t> shape_;
  glimmer::RayArrays arrays_;
};

}  // namespace

struct RayTracer::State {
  explicit State(glimmer::Device device) : queue(std::move(device)) {}

  /// The engine has to be discarded if it cannot take a scene.
  glimmer::RayTracer& ready_engine() {
    if (!engine) engine = std::make_unique<glimmer::RayTracer>(queue, scene);
    return *engine;
  }

  /// What `convert` makes of each ray's hit.
  template <class Answer, class Convert>
  std::vector<Answer> answer(std::span<const Ray> rays, Query query, const Convert& convert) {
    std::vector<glimmer::Ray> inner;
    inner.reserve(rays.size());
    for (const Ray& ray : rays)
      inner.push_back({to_inner(ray.origin, scene.origin), ray.t_min, to_inner(ray.direction), ray.t_max});
    std::vector<Answer> answers;
    answers.reserve(rays.size());
    for (const RayHit& hit : ready_engine().trace(inner, query)) answers.push_back(convert(hit));
    return answers;
  }

  glimmer::Device queue;
  MemoryReturn memory_return{queue};
  glimmer::Scene scene;  ///< The last that it took.
  std::unique_ptr<glimmer::RayTracer> engine;
};

RayTracer::RayTracer(const Scene& scene, const Device& device)
    : state_(guarded([&] { return std::make_unique<State>(device.state_->new_queue()); })) {
  set_scene(scene);
}

RayTracer::~RayTracer() = default;

void RayTracer::set_scene(const Scene& scene) {
  guarded([&] {
    require_imports(scene.state_->provenance);
    std::unique_ptr<glimmer::RayTracer> engine = std::move(state_->engine);
    if (engine) {
      engine->set_scene(scene.state_->scene);
    } else {
      engine = std::make_unique<glimmer::RayTracer>(state_->queue, scene.state_->scene);
    }
    state_->engine = std::move(engine);
    state_->scene = scene.state_->scene;
  });
}

HitArrays RayTracer::trace_arrays(const RayArrays& rays, Surfaces surfaces) {
  return guarded([&] {
    const InputRays input(state_->queue, rays);
    glimmer::HitArrays inner;
    HitArrays hits{input.new_answers(inner.t, Element::Float32),
                   input.new_answers(inner.node, Element::Int32),
                   input.new_answers(inner.primitive, Element::Int32)};
    if (surfaces == Surfaces::Describe) {
      hits.normal = input.new_answers(inner.normal, Element::Float32, 3);
      hits.uv = input.new_answers(inner.uv, Element::Float32, 2);
    }
    state_->ready_engine().trace(input.arrays(), Query::Closest, inner, stop_if_asked);
    return hits;
  });
}

Array RayTracer::blocked_arrays(const RayArrays& rays) {
  return guarded([&] {
    const InputRays input(state_->queue, rays);
    glimmer::HitArrays inner;
    const Array blocked = input.new_answers(inner.is_hit, Element::Bool);
    state_->ready_engine().trace(input.arrays(), Query::Any, inner, stop_if_asked);
    return blocked;
  });
}

std::vector<std::optional<Hit>> RayTracer::trace(std::span<const Ray> rays) {
  const auto convert = [&](const RayHit& hit) -> std::optional<Hit> {
    if (hit.instance < 0) return std::nullopt;
    return Hit{.t = hit.t,
               .normal = to_public(hit.normal),
               .node = state_->engine->node_of(hit.instance),
               .primitive = static_cast<uint32_t>(hit.primitive),
               .u = hit.u,
               .v = hit.v};
  };
  return guarded([&] { return state_->answer<std::optional<Hit>>(rays, Query::Closest, convert); });
}

std::vector<bool> RayTracer::blocked(std::span<const Ray> rays) {
  const auto is_hit = [](const RayHit& hit) { return hit.instance >= 0; };
  return guarded([&] { return state_->answer<bool>(rays, Query::Any, is_hit); });
}

}  // namespace glimmer::api
