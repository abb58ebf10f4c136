#include "assimp/imported_file.h"

#include <sstream>

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/ProgressHandler.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <pugixml.hpp>

#include "common/protocol.h"
#include "glimmer/io/files.h"
#include "glimmer/io/paths.h"

namespace glimmer::converters {
namespace {

/// Assimp refuses numbers that have a space before them, which several exporters of COLLADA write. It also
/// loses the names of clips.
std::string read_collada(const std::filesystem::path& path, std::vector<std::string>& clip_names) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_file(path.c_str(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result) {
    throw std::runtime_error("byte " + std::to_string(result.offset) +
                             ": the file is damaged or truncated: " + result.description());
  }
  for (const pugi::xml_node clip :
       document.document_element().child("library_animation_clips").children("animation_clip"))
    clip_names.emplace_back(clip.attribute("name").as_string(clip.attribute("id").value()));
  std::ostringstream text;
  document.save(text, "", pugi::format_raw, pugi::encoding_utf8);
  return std::move(text).str();
}

/// Assimp passes over properties of the type "Visibility", so they are given a type that it knows. A binary
/// file's offsets must stay as they are.
std::string read_fbx(const std::filesystem::path& path) {
  using namespace std::string_view_literals;
  std::string bytes = read_file(path);
  for (const auto& [from, to] :
       {std::pair("VisibilityS\x0A\0\0\0Visibility"sv, "VisibilityS\x0A\0\0\0double\0\0\0\0"sv),
        std::pair(R"("Visibility", "Visibility")"sv, R"("Visibility",     "double")"sv)}) {
    for (size_t place = bytes.find(from); place != std::string::npos; place = bytes.find(from, place))
      bytes.replace(place, from.size(), to);
  }
  return bytes;
}

/// Notes the files that Assimp opens, and can give it other bytes for the model itself.
class WatchedFiles : public Assimp::IOSystem {
 public:
  WatchedFiles(std::filesystem::path model, std::string substitute)
      : model_(std::move(model)), substitute_(std::move(substitute)) {}

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (file == model_ && !substitute_.empty())
      return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(substitute_.data()),
                                        substitute_.size());
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return nullptr;
    if (file != model_) note_file(file);
    return files_.Open(file, mode);
  }
  void Close(Assimp::IOStream* stream) override { files_.Close(stream); }
  bool Exists(const char* file) const override { return files_.Exists(file); }
  char getOsSeparator() const override { return files_.getOsSeparator(); }
  bool ComparePaths(const char* one, const char* other) const override {
    return files_.ComparePaths(one, other);
  }

 private:
  std::filesystem::path model_;
  std::string substitute_;
  Assimp::DefaultIOSystem files_;  ///< Assimp 6 allows no class to derive from it.
};

struct ImportProgress : Assimp::ProgressHandler {
  bool Update(float fraction) override {
    report_progress("reading", fraction);
    return true;
  }
};

template <class Value>
Value metadata(const aiScene& scene, const char* key, Value value) {
  if (scene.mMetaData) scene.mMetaData->Get(key, value);
  return value;
}

}  // namespace

ImportedFile::ImportedFile(const std::filesystem::path& path) : extension_(lowercase_extension(path)) {
  std::string mended = is_fbx()               ? read_fbx(path)
                       : extension_ == ".dae" ? read_collada(path, clip_names_)
                                              : "";
  // The importer owns both.
  importer_.SetIOHandler(new WatchedFiles(path, std::move(mended)));
  importer_.SetProgressHandler(new ImportProgress);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  scene_ = importer_.ReadFile(path.c_str(), aiProcess_Triangulate);
  if (!scene_ || !scene_->mRootNode) {
    throw std::runtime_error(
        std::string("the file is damaged, truncated or of a version that cannot be read: ") +
        importer_.GetErrorString());
  }
  generator_ = metadata(*scene_, AI_METADATA_SOURCE_GENERATOR, aiString()).C_Str();
  find_axes();
}

std::string ImportedFile::clip_name(size_t clip) const {
  if (clip_names_.size() == scene_->mNumAnimations) return clip_names_[clip];
  const std::string name = scene_->mAnimations[clip]->mName.C_Str();
  return name.starts_with("combinedAnim") || name == "3DSMasterAnim" ? "Animation" : name;
}

void ImportedFile::find_axes() {
  const glm::dmat4 root = to_matrix(scene_->mRootNode->mTransformation);
  if (is_fbx()) {
    const int32_t axis = std::clamp(metadata(*scene_, "UpAxis", 1), 0, 2);
    up_ = std::array{UpAxis::X, UpAxis::Y, UpAxis::Z}[axis];
    // Its type differs between Assimp's versions.
    metres_ = 0.01 * metadata(*scene_, "UnitScaleFactor", double{metadata(*scene_, "UnitScaleFactor", 1.0f)});
    if (metadata(*scene_, "UpAxisSign", 1) < 0)
      root_transform_[axis][axis] = root_transform_[(axis + 1) % 3][(axis + 1) % 3] = -1.0;
  } else if (is_collada() || is_3ds()) {
    metres_ = is_3ds() ? 1.0 : glm::length(root[0]);  // The unit that a 3DS file states is seldom true.
    up_ = root[2].y > 0.0 ? UpAxis::Z : root[0].y > 0.0 ? UpAxis::X : UpAxis::Y;
  } else {
    root_transform_ = root;
  }
}

}  // namespace glimmer::converters
