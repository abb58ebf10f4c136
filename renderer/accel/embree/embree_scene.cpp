#include "glimmer/accel/embree/embree_scene.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <array>
#include <tuple>

#include "glimmer/device/backend.h"

namespace glimmer::embree {
namespace {

#if RTC_VERSION_MAJOR >= 4
using BaseContext = RTCRayQueryContext;
constexpr RTCSceneFlags kFilterPerRay = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;
#else
using BaseContext = RTCIntersectContext;
constexpr RTCSceneFlags kFilterPerRay = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;
#endif

/// Embree hands this to the callbacks.
struct Context : BaseContext {
  Search* searches;  ///< By the id of Embree's ray.
};

Search& search_of(BaseContext* context, RTCRayN* rays, uint32_t lanes, uint32_t lane) {
  return static_cast<Context*>(context)->searches[RTCRayN_id(rays, lanes, lane)];
}

/// Ties go by number, so that the hit does not depend on the tree.
bool wins_tie(const Search& search, uint32_t instance, uint32_t primitive) {
  const bool is_lower = std::tie(instance, primitive) < std::tie(search.hit_instance, search.hit.primitive);
  return is_lower != (search.varies_ties && search.ray_index % 2 == 1);
}

/// Returns whether the hit counts, and then keeps it.
bool offer_hit(Search& search, uint32_t piece, const Hit& hit) {
  const bool is_merged = search.entered == kNone;
  const uint32_t instance = is_merged ? search.pieces[piece].instance : search.entered;
  if (instance == kNone) return false;
  if (hit.t == search.hit.t && search.hit_instance != kNone && !wins_tie(search, instance, hit.primitive))
    return false;
  if (search.filter &&
      search.filter->matters_for(is_merged ? search.pieces[piece].filtering
                                           : search.instances[instance].filtering) &&
      !(*search.filter)(search.ray_index, search.ray, Static{}, instance, hit))
    return false;
  search.hit = hit;
  search.hit_instance = instance;
  return true;
}

[[gnu::flatten]] void filter_triangle(const RTCFilterFunctionNArguments* arguments) {
  const uint32_t lanes = arguments->N;
  RTCHitN* hits = arguments->hit;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    if (arguments->valid[lane] == 0) continue;
    const Hit hit{RTCRayN_tfar(arguments->ray, lanes, lane),
                  {RTCHitN_u(hits, lanes, lane), RTCHitN_v(hits, lanes, lane)},
                  RTCHitN_primID(hits, lanes, lane)};
    if (!offer_hit(search_of(arguments->context, arguments->ray, lanes, lane),
                   RTCHitN_geomID(hits, lanes, lane), hit))
      arguments->valid[lane] = 0;
  }
}

/// Glimmer's own primitives, as Embree calls for them. `Kind` gives the bounds of one, and searches it.
template <class Kind>
struct UserGeometry {
  static void bound(const RTCBoundsFunctionArguments* arguments) {
    Bounds box = Kind::bounds(static_cast<const Kind::Item*>(arguments->geometryUserPtr)[arguments->primID]);
    if (!is_within_reach(box)) box = {};
    *arguments->bounds_o = {box.lower.x, box.lower.y, box.lower.z, 0.0f,
                            box.upper.x, box.upper.y, box.upper.z, 0.0f};
  }

  template <class Arguments>
  static void visit(const Arguments& arguments, RTCRayN* rays) {
    const uint32_t lanes = arguments.N;
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      if (arguments.valid[lane] == 0) continue;
      Search& search = search_of(arguments.context, rays, lanes, lane);
      const Vec3 origin(RTCRayN_org_x(rays, lanes, lane), RTCRayN_org_y(rays, lanes, lane),
                        RTCRayN_org_z(rays, lanes, lane));
      const Vec3 direction(RTCRayN_dir_x(rays, lanes, lane), RTCRayN_dir_y(rays, lanes, lane),
                           RTCRayN_dir_z(rays, lanes, lane));
      Kind::search(static_cast<const Kind::Item*>(arguments.geometryUserPtr)[arguments.primID],
                   arguments.geomID, arguments.primID, origin, direction, search);
      float& t_far = RTCRayN_tfar(rays, lanes, lane);
      t_far = search.is_over() ? -kInfinity : min(t_far, search.hit.t);
    }
  }

  static RTCGeometry make(const Library& library, std::span<typename Kind::Item> items) {
    RTCGeometry geometry = rtcNewGeometry(library.handle(), RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, items.size());
    rtcSetGeometryUserData(geometry, items.data());
    rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
    rtcSetGeometryIntersectFunction(geometry, [](const RTCIntersectFunctionNArguments* arguments) {
      visit(*arguments, RTCRayHitN_RayN(arguments->rayhit, arguments->N));
    });
    rtcSetGeometryOccludedFunction(
        geometry, [](const RTCOccludedFunctionNArguments* arguments) { visit(*arguments, arguments->ray); });
    return geometry;
  }
};

struct Shapes {
  using Item = Shape;

  static Bounds bounds(const Shape& shape) { return shape_bounds(shape); }

  /// The filter may let a ray into a shape, and not out of it.
  static void search(const Shape& shape, uint32_t piece, uint32_t primitive, Vec3 origin, Vec3 direction,
                     Search& search) {
    for (float t_min = search.ray.t_min;;) {
      const float t =
          visit_shape(shape, [&](const auto& kind) { return kind.intersect(origin, direction, t_min); });
      if (!(t <= search.hit.t && t < kInfinity) || offer_hit(search, piece, {t, Vec2(0.0f), primitive}))
        return;
      t_min = std::nextafter(t, kInfinity);
    }
  }
};

struct Instances {
  using Item = SceneInstance;

  static Bounds bounds(const SceneInstance& item) { return item.bounds; }

  /// The direction is not normalised, so t means the same on both levels.
  static void search(const SceneInstance& item, uint32_t /*piece*/, uint32_t /*primitive*/, Vec3 origin,
                     Vec3 direction, Search& search) {
    const Instance& instance = search.instances[item.instance];
    search.entered = item.instance;
    item.scene->search(search, instance.point_to_local(origin), instance.to_local * direction);
  }
};

template <class T>
std::span<T> new_buffer(const Library& library, RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                        size_t size) {
  void* memory = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), size);
  if (!memory) {
    rtcReleaseGeometry(geometry);
    library.check();
    throw std::bad_alloc();
  }
  return {static_cast<T*>(memory), size};
}

/// Embree leaves out the triangles that have a NaN.
RTCGeometry make_triangles(const Library& library, const MergedPiece& piece) {
  const PrimitiveSet& mesh = piece.primitives;
  RTCGeometry geometry = rtcNewGeometry(library.handle(), RTC_GEOMETRY_TYPE_TRIANGLE);
  std::ranges::transform(
      mesh.positions,
      new_buffer<Vec3>(library, geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size())
          .begin(),
      [&](Vec3 local) {
        const Vec3 position = transform_point(piece.to_world, local);
        return is_within_reach({position, position}) ? position : Vec3(NAN);
      });
  std::ranges::copy(mesh.triangles, new_buffer<UVec3>(library, geometry, RTC_BUFFER_TYPE_INDEX,
                                                      RTC_FORMAT_UINT3, mesh.triangles.size())
                                        .begin());
  return geometry;
}

std::vector<Shape> moved_shapes(const MergedPiece& piece) {
  std::vector<Shape> shapes;
  shapes.reserve(piece.primitives.shapes.size());
  for (const Shape& shape : piece.primitives.shapes)
    shapes.push_back(visit_shape(
        shape, [&](const auto& kind) { return make_shape(kind.moved(piece.to_world.translation)); }));
  return shapes;
}

std::shared_ptr<RTCSceneTy> new_scene(const Library& library) {
  RTCScene scene = rtcNewScene(library.handle());
  library.check();
  // Without the robust mode, rays slip between triangles that share an edge.
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | kFilterPerRay);
  return {scene, rtcReleaseScene};
}

void attach(RTCScene scene, RTCGeometry geometry, uint32_t id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, id);
  rtcReleaseGeometry(geometry);
}

bool is_within_limits(Vec3 origin, Vec3 direction) {
  constexpr float kLargest = 1e18f;  // Embree's limit.
  return sum(magnitudes(origin) + magnitudes(direction)) < kLargest;
}

// Every hit goes through the filter, which keeps it in its search.

#if RTC_VERSION_MAJOR >= 4

Context make_context(Search* searches) {
  Context context;
  rtcInitRayQueryContext(&context);
  context.searches = searches;
  return context;
}

template <class Arguments>
Arguments make_arguments(Context& context, RTCRayQueryFlags flags = RTC_RAY_QUERY_FLAG_INCOHERENT) {
  return {.flags = static_cast<RTCRayQueryFlags>(flags | RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER),
          .feature_mask = RTC_FEATURE_FLAG_ALL,
          .context = &context,
          .filter = filter_triangle};
}

void cast(RTCScene scene, Search& search, RTCRayHit& found) {
  Context context = make_context(&search);
  if (search.query == Query::Any) {
    auto arguments = make_arguments<RTCOccludedArguments>(context);
    return rtcOccluded1(scene, &found.ray, &arguments);
  }
  auto arguments = make_arguments<RTCIntersectArguments>(context);
  rtcIntersect1(scene, &found, &arguments);
}

void cast(RTCScene scene, Search* searches, const int* valid, RTCRayHit8& found) {
  Context context = make_context(searches);
  auto arguments = make_arguments<RTCIntersectArguments>(context, RTC_RAY_QUERY_FLAG_COHERENT);
  rtcIntersect8(valid, scene, &found, &arguments);
}

#else

Context make_context(Search* searches) {
  Context context;
  rtcInitIntersectContext(&context);
  context.filter = filter_triangle;
  context.searches = searches;
  return context;
}

void cast(RTCScene scene, Search& search, RTCRayHit& found) {
  Context context = make_context(&search);
  if (search.query == Query::Any) return rtcOccluded1(scene, &context, &found.ray);
  rtcIntersect1(scene, &context, &found);
}

void cast(RTCScene scene, Search* searches, const int* valid, RTCRayHit8& found) {
  Context context = make_context(searches);
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcIntersect8(valid, scene, &context, &found);
}

#endif

}  // namespace

Library::Library(Device device) : device_(std::move(device)), handle_(rtcNewDevice(nullptr)) {
  if (!handle_) throw DeviceError("Embree does not run on this CPU; set GLIMMER_TRACER=bvh");
  const auto count = [](void* held, auto bytes, bool /*is_done*/) {
    *static_cast<std::atomic<int64_t>*>(held) += bytes;
    return true;
  };
  rtcSetDeviceMemoryMonitorFunction(handle_, count, &held_);
}

Library::~Library() {
  rtcReleaseDevice(handle_);
  device_.backend().ledger().remove(charged_);
}

void Library::check() const {
  const RTCError error = rtcGetDeviceError(handle_);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw DeviceError("Embree failed with error " + std::to_string(error));
}

void Library::charge_memory() {
  MemoryLedger& ledger = device_.backend().ledger();
  ledger.remove(std::exchange(charged_, 0));
  const auto held = static_cast<size_t>(std::max<int64_t>(held_, 0));
  device_.backend().charge(held, [] { return true; });
  charged_ = held;
}

Scene::Scene(const Library& library, std::span<const MergedPiece> pieces) : handle_(new_scene(library)) {
  for (uint32_t id = 0; id < pieces.size(); ++id) {
    const MergedPiece& piece = pieces[id];
    if (!piece.primitives.triangles.empty()) attach(handle_.get(), make_triangles(library, piece), id);
    if (!piece.primitives.shapes.empty())
      attach(handle_.get(), UserGeometry<Shapes>::make(library, shapes_.emplace_back(moved_shapes(piece))),
             id);
  }
  commit(library);
}

Scene::Scene(const Library& library, std::vector<SceneInstance> instances)
    : instances_(std::move(instances)), handle_(new_scene(library)) {
  attach(handle_.get(), UserGeometry<Instances>::make(library, instances_), 0);
  commit(library);
}

void Scene::commit(const Library& library) {
  rtcCommitScene(handle_.get());
  library.check();
  RTCBounds box;
  rtcGetSceneBounds(handle_.get(), &box);
  if (box.lower_x <= box.upper_x)
    bounds_ = {{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}};
}

void Scene::search(Search& search, Vec3 origin, Vec3 direction) const {
  if (!is_within_limits(origin, direction)) return;
  RTCRayHit found;
  found.ray = {origin.x,     origin.y,    origin.z,    search.ray.t_min,
               direction.x,  direction.y, direction.z, 0.0f,
               search.hit.t, kNone,       0,           0};
  found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  cast(handle_.get(), search, found);
}

void Scene::search(std::span<Search, kPacketSize> packet) const {
  alignas(32) std::array<int, kPacketSize> valid{};
  RTCRayHit8 found{};
  RTCRay8& rays = found.ray;
  for (uint32_t lane = 0; lane < kPacketSize; ++lane) {
    const Ray& ray = packet[lane].ray;
    if (ray.direction == Vec3(0.0f) || !is_within_limits(ray.origin, ray.direction)) continue;
    valid[lane] = -1;
    std::tie(rays.org_x[lane], rays.org_y[lane], rays.org_z[lane]) =
        std::tie(ray.origin.x, ray.origin.y, ray.origin.z);
    std::tie(rays.dir_x[lane], rays.dir_y[lane], rays.dir_z[lane]) =
        std::tie(ray.direction.x, ray.direction.y, ray.direction.z);
    rays.tnear[lane] = ray.t_min;
    rays.tfar[lane] = packet[lane].hit.t;
    rays.mask[lane] = kNone;
    rays.id[lane] = lane;
    found.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
  }
  cast(handle_.get(), packet.data(), valid.data(), found);
}

}  // namespace glimmer::embree
