#include "glimmer/io/pbrt/description.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/pbrt/include_stack.h"
#include "glimmer/io/pbrt/media.h"
#include "glimmer/io/pbrt/parser.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

/// The transforms when the shutter opens and when it closes.
using Transforms = std::array<PreciseTransform, 2>;

class Interpreter {
 public:
  explicit Interpreter(Import& import) : import_(import), files_(import.path()) {}

  Description run(std::string_view text) && {
    run_file(text, import_.path());
    if (!in_world_) throw FileError(import_.path(), "the file ends before WorldBegin");
    if (!blocks_.empty()) blocks_.back().statement.fail("the file ends before this block does");
    for (const Statement& material : description_.materials) {
      if (material.keyword == "NamedMaterial")
        material.fail(excerpt(material.subject()) + " is never defined");
    }
    fit_motion_to_shutter(description_, import_);
    return std::move(description_);
  }

 private:
  struct Rule {
    std::string_view keyword;
    size_t string_count;
    void (Interpreter::*handle)(Statement&);
  };

  /// An open block, and the state from before it.
  struct Block {
    Statement statement;
    Attributes attributes;
    Transforms transforms;
  };

  static const Rule& rule_for(const Statement& statement) {
    static constexpr auto kRules = std::to_array<Rule>({
        {"Shape", 1, &Interpreter::add_shape},
        {"AttributeBegin", 0, &Interpreter::begin_block},
        {"AttributeEnd", 0, &Interpreter::end_block},
        {"TransformBegin", 0, &Interpreter::begin_block},
        {"TransformEnd", 0, &Interpreter::end_block},
        {"ObjectBegin", 1, &Interpreter::begin_object},
        {"ObjectEnd", 0, &Interpreter::end_block},
        {"ObjectInstance", 1, &Interpreter::add_instance},
        {"Material", 1, &Interpreter::use_new_material},
        {"MakeNamedMaterial", 1, &Interpreter::define_material},
        {"NamedMaterial", 1, &Interpreter::use_named_material},
        {"Texture", 3, &Interpreter::add_texture},
        {"AreaLightSource", 1, &Interpreter::use_area_light},
        {"LightSource", 1, &Interpreter::add_light},
        {"ReverseOrientation", 0, &Interpreter::reverse_orientation},
        {"CoordinateSystem", 1, &Interpreter::name_coordinates},
        {"CoordSysTransform", 1, &Interpreter::use_coordinates},
        {"Include", 1, &Interpreter::include},
        {"Import", 1, &Interpreter::include},
        {"Camera", 1, &Interpreter::place_camera},
        {"Film", 1, &Interpreter::set_option},
        {"Sampler", 1, &Interpreter::set_option},
        {"Integrator", 1, &Interpreter::set_option},
        {"PixelFilter", 1, &Interpreter::set_option},
        {"WorldBegin", 0, &Interpreter::begin_world},
        {"WorldEnd", 0, &Interpreter::skip},
        {"Accelerator", 0, &Interpreter::skip},
        {"ActiveTransform", 1, &Interpreter::choose_time},
        {"Attribute", 0, &Interpreter::skip},
        {"ColorSpace", 0, &Interpreter::skip},
        {"MakeNamedMedium", 1, &Interpreter::define_medium},
        {"MediumInterface", 2, &Interpreter::use_media},
        {"Option", 0, &Interpreter::skip},
        {"TransformTimes", 0, &Interpreter::set_times},
    });
    const auto rule = std::ranges::find(kRules, statement.keyword, &Rule::keyword);
    if (rule == kRules.end()) statement.fail("pbrt-v4 has no such statement");
    return *rule;
  }

  void run_file(std::string_view text, const std::filesystem::path& path) {
    Parser parser(text, path);
    while (std::optional<Statement> statement = parser.next()) execute(*statement);
  }

  void execute(Statement& statement) {
    if (const std::optional<PreciseTransform> start = apply_transform(statement, transforms_[0])) {
      if (attributes_.moves_at_end)
        transforms_[1] = apply_transform(statement, transforms_[1]).value_or(*start);
      if (attributes_.moves_at_start) transforms_[0] = *start;
      return;
    }
    std::vector<std::string>& names = statement.arguments.strings;
    if (statement.keyword == "MediumInterface" && names.size() == 1)
      names.push_back(names[0]);  // Both sides.
    const Rule& rule = rule_for(statement);
    const Values& given = statement.arguments;
    if (rule.handle != &Interpreter::skip && rule.handle != &Interpreter::set_times &&
        (given.strings.size() != rule.string_count || !given.numbers.empty())) {
      statement.fail(fmt::format("it takes {} quoted name(s), and parameters of the form \"type name\" value",
                                 rule.string_count));
    }
    (this->*rule.handle)(statement);
  }

  void skip(Statement& statement) { import_.warn(statement.keyword + " statements are ignored"); }

  void choose_time(Statement& statement) {
    const std::string& time = statement.subject();
    if (time != "StartTime" && time != "EndTime" && time != "All")
      statement.fail("it takes StartTime, EndTime or All");
    attributes_.moves_at_start = time != "EndTime";
    attributes_.moves_at_end = time != "StartTime";
  }

  void set_times(Statement& statement) { description_.transform_times = read_transform_times(statement); }

  /// What an object holds is placed by its instances, so only they are made relative to the scene's origin.
  Placed place(Statement& statement, bool is_in_world = true) const {
    const PreciseTransform shift = precise_translation(is_in_world ? -import_.scene().origin : DVec3(0.0));
    Placed placed{std::move(statement), attributes_};
    placed.attributes.transform = narrow(shift * transforms_[0]);
    placed.attributes.end_transform = narrow(shift * transforms_[1]);
    return placed;
  }

  /// As in pbrt, a scene whose camera is far from zero is held relative to that.
  void place_camera(Statement& statement) {
    constexpr double kSurveyed = 65536.0;
    const Transforms& to_world = coordinates_["camera"] = {inverse(transforms_[0]), inverse(transforms_[1])};
    DVec3& origin = import_.scene().origin;
    const Vec3 eye = to_world[0].translation;
    if (!in_world_ && is_finite(eye) && length(eye) > kSurveyed) origin = glm::round(eye);
    Placed& camera = description_.options["Camera"] = {std::move(statement), attributes_};
    camera.attributes.transform = narrow(transforms_[0] * precise_translation(origin));
    camera.attributes.end_transform = narrow(transforms_[1] * precise_translation(origin));
  }

  /// As in pbrt, the path starts from the main file's folder, whichever file holds the statement.
  void include(Statement& statement) {
    const std::filesystem::path path = import_.resolve(statement.subject());
    const Attributes before = attributes_;
    const Transforms transforms_before = transforms_;
    run_file(files_.enter(statement, path), path);
    files_.leave();
    if (statement.keyword != "Import") return;
    attributes_ = before;
    transforms_ = transforms_before;
  }

  void set_option(Statement& statement) {
    Placed& option = description_.options[statement.keyword];
    option = {std::move(statement), attributes_};
  }

  void begin_world(Statement& /*statement*/) {
    in_world_ = attributes_.moves_at_start = attributes_.moves_at_end = true;
    transforms_ = coordinates_["world"] = {};
  }

  void begin_block(Statement& statement) {
    blocks_.push_back({std::move(statement), attributes_, transforms_});
  }

  void end_block(Statement& statement) {
    const std::string opener = statement.keyword.substr(0, statement.keyword.rfind("End")) + "Begin";
    if (blocks_.empty() || blocks_.back().statement.keyword != opener)
      statement.fail("it closes no " + opener);
    transforms_ = blocks_.back().transforms;
    if (opener == "TransformBegin") {
      const Attributes& before = blocks_.back().attributes;

      attributes_.moves_at_start = before.moves_at_start;
      attributes_.moves_at_end = before.moves_at_end;
    } else {
      attributes_ = blocks_.back().attributes;
    }
    blocks_.pop_back();
  }

  void begin_object(Statement& statement) {
    if (attributes_.object != kNone) statement.fail("objects cannot be nested");
    const auto [object, is_new] =
        description_.objects.emplace(statement.subject(), description_.objects.size());
    if (!is_new) statement.fail(excerpt(statement.subject()) + " is defined twice");
    begin_block(statement);
    attributes_.object = object->second;
  }

  void add_instance(Statement& statement) {
    if (attributes_.object != kNone) statement.fail("objects cannot be nested");
    description_.instances.push_back(place(statement));
  }

  void add_shape(Statement& statement) {
    if (!in_world_) statement.fail("it comes before WorldBegin");
    description_.shapes.push_back(place(statement, attributes_.object == kNone));
  }

  void add_texture(Statement& statement) { description_.textures.push_back(std::move(statement)); }
  void add_light(Statement& statement) { description_.lights.push_back(place(statement)); }
  void reverse_orientation(Statement& /*statement*/) { attributes_.reversed = !attributes_.reversed; }

  void use_area_light(Statement& statement) {
    attributes_.area_light = description_.area_lights.size();
    description_.area_lights.push_back(std::move(statement));
  }

  void use_new_material(Statement& statement) {
    attributes_.material = description_.materials.size();
    description_.materials.push_back(std::move(statement));
  }

  /// A name may be used before it is defined. Until then, its first use holds its place.
  uint32_t material_slot(const Statement& statement) {
    const auto [slot, is_new] =
        description_.named_materials.emplace(statement.subject(), description_.materials.size());
    if (is_new) description_.materials.push_back(statement);
    return slot->second;
  }

  void use_named_material(Statement& statement) { attributes_.material = material_slot(statement); }

  void define_material(Statement& statement) {
    const uint32_t slot = material_slot(statement);
    description_.materials[slot] = std::move(statement);
  }

  void use_media(Statement& statement) {
    attributes_.inside = medium_slot(statement.arguments.strings[0], statement, description_);
    attributes_.outside = medium_slot(statement.arguments.strings[1], statement, description_);
  }

  void define_medium(Statement& statement) {
    const uint32_t slot = medium_slot(statement.subject(), statement, description_);
    if (slot == kNone) statement.fail("it needs a name");
    description_.media[slot] = place(statement);
  }

  void name_coordinates(Statement& statement) { coordinates_[statement.subject()] = transforms_; }

  void use_coordinates(Statement& statement) {
    const auto found = coordinates_.find(statement.subject());
    if (found == coordinates_.end()) statement.fail(excerpt(statement.subject()) + " is not defined");
    transforms_ = found->second;
  }

  Import& import_;
  IncludeStack files_;
  Description description_;
  Attributes attributes_;  ///< Its transforms are unused. `transforms_` holds them in double precision.
  Transforms transforms_;
  std::vector<Block> blocks_;
  std::map<std::string, Transforms> coordinates_;
  bool in_world_ = false;
};

}  // namespace

Description describe(std::string_view text, Import& import) { return Interpreter(import).run(text); }

}  // namespace glimmer::pbrt
