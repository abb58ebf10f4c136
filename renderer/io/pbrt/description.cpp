#include "glimmer/io/pbrt/description.h"

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/pbrt/media.h"
#include "glimmer/io/pbrt/motion.h"
#include "glimmer/io/pbrt/open_files.h"
#include "glimmer/io/pbrt/parser.h"
#include "glimmer/io/pbrt/transforms.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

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
        {"Camera", 1, &Interpreter::set_option},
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
    if (const std::optional<Transform> transform = apply_transform(statement, attributes_.transform)) {
      if (attributes_.moves_at_end)
        attributes_.end_transform =
            apply_transform(statement, attributes_.end_transform).value_or(*transform);
      if (attributes_.moves_at_start) attributes_.transform = *transform;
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

  void set_transforms(const std::array<Transform, 2>& transforms) {
    attributes_.transform = transforms[0];
    attributes_.end_transform = transforms[1];
  }

  /// As in pbrt, the path starts from the main file's folder, whichever file holds the statement.
  void include(Statement& statement) {
    const std::filesystem::path path = import_.resolve(statement.subject());
    const Attributes before = attributes_;
    run_file(files_.enter(statement, path), path);
    files_.leave();
    if (statement.keyword == "Import") attributes_ = before;
  }

  void set_option(Statement& statement) {
    if (statement.keyword == "Camera")
      coordinates_["camera"] = {inverse(attributes_.transform), inverse(attributes_.end_transform)};
    Placed& option = description_.options[statement.keyword];
    option = {std::move(statement), attributes_};
  }

  void begin_world(Statement& /*statement*/) {
    in_world_ = attributes_.moves_at_start = attributes_.moves_at_end = true;
    set_transforms(coordinates_["world"] = {});
  }

  void begin_block(Statement& statement) { blocks_.push_back({std::move(statement), attributes_}); }

  void end_block(Statement& statement) {
    const std::string opener = statement.keyword.substr(0, statement.keyword.rfind("End")) + "Begin";
    if (blocks_.empty() || blocks_.back().statement.keyword != opener)
      statement.fail("it closes no " + opener);
    if (opener == "TransformBegin") {
      const Attributes& before = blocks_.back().attributes;
      set_transforms({before.transform, before.end_transform});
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
    description_.instances.push_back({std::move(statement), attributes_});
  }

  void add_shape(Statement& statement) {
    if (!in_world_) statement.fail("it comes before WorldBegin");
    description_.shapes.push_back({std::move(statement), attributes_});
  }

  void add_texture(Statement& statement) { description_.textures.push_back(std::move(statement)); }
  void add_light(Statement& statement) { description_.lights.push_back({std::move(statement), attributes_}); }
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
    description_.media[slot] = {std::move(statement), attributes_};
  }

  void name_coordinates(Statement& statement) {
    coordinates_[statement.subject()] = {attributes_.transform, attributes_.end_transform};
  }

  void use_coordinates(Statement& statement) {
    const auto found = coordinates_.find(statement.subject());
    if (found == coordinates_.end()) statement.fail(excerpt(statement.subject()) + " is not defined");
    set_transforms(found->second);
  }

  Import& import_;
  OpenFiles files_;
  Description description_;
  Attributes attributes_;
  std::vector<Placed> blocks_;  ///< The open ones, each with the attributes from before it.
  std::map<std::string, std::array<Transform, 2>> coordinates_;
  bool in_world_ = false;
};

}  // namespace

Description describe(std::string_view text, Import& import) { return Interpreter(import).run(text); }

}  // namespace glimmer::pbrt
