#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "glb_bytes.h"
#include "glimmer/io/gltf/meshopt.h"
#include "glimmer/io/image/read_image.h"

namespace glimmer {
namespace {

using Compression = Loading;

constexpr std::array kSquare{Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(0, 1, 0)};
constexpr std::array kCorners{0u, 1u, 2u, 0u, 2u, 3u};

/// Each triangle of the square, as the sum of its corners and its normal. Codecs may turn and reorder them.
void expect_square(const Mesh& mesh) {
  std::vector<Vec3> sums;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = mesh.triangle(index);
    sums.push_back(triangle.a + triangle.b + triangle.c + triangle.scaled_normal());
  }
  EXPECT_THAT(sums, testing::UnorderedElementsAre(is_near(Vec3(2, 1, 1)), is_near(Vec3(1, 2, 1))));
}

std::string with_sizes(std::string_view json, std::initializer_list<size_t> sizes) {
  std::string text(json);
  for (const size_t size : sizes) text = replaced(text, "#", std::to_string(size));
  return text;
}

/// Calls one of the library's encoders.
template <class Encoder, class... Arguments>
std::string encoded_by(Encoder encode, Arguments... arguments) {
  std::string bytes(1024, '\0');
  bytes.resize(encode(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), arguments...));
  return bytes;
}

std::string encoded_vertices(std::string_view bytes, size_t stride) {
  return encoded_by(meshopt_encodeVertexBuffer, bytes.data(), bytes.size() / stride, stride);
}

std::string decoded_attributes(std::string_view bytes, size_t count, size_t stride,
                               const std::string& filter = "NONE") {
  const Json compression =
      Json().add("mode", "ATTRIBUTES").add("count", count).add("byteStride", stride).add("filter", filter);
  return gltf::decode_meshopt(JsonFile(compression, "a").root(), bytes);
}

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (size_t first = 0; first < hex.size(); first += 2)
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(first, 2)), nullptr, 16));
  return bytes;
}

/// Newer versions of meshoptimizer's filter take a mode, and older ones do not.
template <typename... Mode>
std::string filtered_square(void (*filter)(void*, size_t, size_t, int, const float*, Mode...)) {
  std::string filtered(sizeof(kSquare), '\0');
  filter(filtered.data(), kSquare.size(), sizeof(Vec3), 16, &kSquare[0].x, Mode{}...);
  return filtered;
}

std::string meshopt_file(const std::string& mode) {
  const std::string vertices = encoded_vertices(filtered_square(meshopt_encodeFilterExp), sizeof(Vec3));
  const std::string indices = encoded_by([&](unsigned char* bytes, size_t size) {
    return mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(bytes, size, kCorners.data(), kCorners.size())
                               : meshopt_encodeIndexSequence(bytes, size, kCorners.data(), kCorners.size());
  });
  const std::string json =
      with_sizes(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression": {"buffer": 0,
    "byteLength": #, "count": 4, "byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}}},
  {"buffer": 2, "byteLength": 12, "extensions": {"KHR_meshopt_compression": {"buffer": 0, "byteOffset": #,
    "byteLength": #, "count": 6, "byteStride": 2, "mode": "MODE"}}}],
"buffers": [{"byteLength": #}, {"byteLength": 48},
  {"byteLength": 12, "uri": "absent.bin", "extensions": {"KHR_meshopt_compression": {"fallback": true}}}]})",
                 {vertices.size(), vertices.size(), indices.size(), vertices.size() + indices.size()});
  return glb_bytes(replaced(json, "MODE", mode), vertices + indices);
}

TEST_F(Compression, MeshoptNeedsNoFallback) {
  for (const char* mode : {"TRIANGLES", "INDICES"}) {
    expect_square(mesh_of(load("a.glb", meshopt_file(mode)).scene, 0));
    expect_to_survive_damage("a.glb", meshopt_file(mode));
  }
}

TEST_F(Compression, MeshoptDirectionFilters) {
  const Vec4 unit(0.6f, 0.0f, -0.8f, 0.0f);
  for (const auto& [name, encode] :
       {std::pair{"OCTAHEDRAL", &meshopt_encodeFilterOct}, {"QUATERNION", &meshopt_encodeFilterQuat}}) {
    std::string filtered(8, '\0');
    encode(filtered.data(), 1, 8, 16, &unit.x);
    std::array<int16_t, 4> levels{};
    decoded_attributes(encoded_vertices(filtered, 8), 1, 8, name)
        .copy(reinterpret_cast<char*>(levels.data()), 8);
    EXPECT_NEAR(std::abs(dot(Vec4(levels[0], levels[1], levels[2], levels[3]) / 32767.0f, unit)), 1.0f, 1e-4f)
        << name;
  }
}

// The bytes in the next two tests were made, and decoded, by a newer meshoptimizer than the packaged one.
TEST_F(Compression, MeshoptColorFilter) {
  EXPECT_EQ(decoded_attributes(encoded_vertices(from_hex("7f7f00ff7aa7edc0"), 4), 2, 4, "COLOR"),
            (bytes_of(Rgba8{254, 127, 0, 255}, Rgba8{52, 103, 230, 128})));
  EXPECT_EQ(decoded_attributes(encoded_vertices(from_hex("e6019afeb3ff0003"), 8), 1, 8, "COLOR"),
            bytes_of(std::array<uint16_t, 4>{13133, 26201, 59001, 32800}));
}

TEST_F(Compression, MeshoptVersion1) {
  const std::string stream = from_hex(
      "a16d7bae008040020220100202080002004ade8310a4bd296afe6330cea70994e14350ee8720aac1237afb5d36ca9703"
      "90d13d56f4811cba0a0060606060606060606060606060606055000606060600b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6"
      "b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6b6008f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f"
      "8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f1515555555555555555555000000bbcc44dc44cd44fc44cc47dc44cc44bdc44cc4"
      "5ccb44fc44cc45dc44cc44bfc44cc45cc54cc47c00000000000000000000000500c80060ea00000040000142");
  std::string expected;  // Its three words suit the three kinds of delta.
  for (uint32_t i = 0; i < 40; ++i) {
    expected +=
        bytes_of(i / 7 | i * i * 37 % 251 << 8 | 5 << 16 | i / 2 * 3 << 24,
                 (200 + i * 91) | (60000 - i * 200) << 16, (i * 2654435761u >> 13 & 255) << 4 | 0x40000000);
  }
  EXPECT_EQ(decoded_attributes(stream, 40, 12), expected);
  EXPECT_THAT(error_from([&] { decoded_attributes(stream, 39, 12); }), HasSubstr("damaged"));
  EXPECT_THAT(error_from([&] { decoded_attributes(stream, 1 << 30, 12); }), HasSubstr("too few bytes"));
  for (const std::string& copy : damaged_copies(stream))
    error_from([&] { EXPECT_EQ(decoded_attributes(copy, 40, 12).size(), expected.size()); });
}

/// The square, with a colour for each triangle so that its vertices share positions.
std::string draco_file() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (size_t face = 0; face < 2; ++face) {
    const auto corner = [&](size_t index) { return &kSquare[kCorners[3 * face + index]]; };
    const Rgba8 shade = face == 0 ? Rgba8{255, 0, 0} : Rgba8{0, 255, 0};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), corner(0), corner(1), corner(2));
    builder.SetPerFaceAttributeValueForFace(color, draco::FaceIndex(face), &shade);
  }
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return glb_bytes(with_sizes(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "extensions":
  {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"COLOR_0": 0, "POSITION": 1}}}}]}],
"accessors": [{"componentType": 5126, "count": 6, "type": "VEC3"},
  {"componentType": 5121, "normalized": true, "count": 6, "type": "VEC4"},
  {"componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": #}], "buffers": [{"byteLength": #}]})",
                              {buffer.size(), buffer.size()}),
                   {buffer.data(), buffer.size()});
}

TEST_F(Compression, Draco) {
  const Scene scene = load("a.glb", draco_file()).scene;
  const Mesh& mesh = mesh_of(scene, 0);
  expect_square(mesh);
  for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Vec3 position = mesh.positions[vertex];
    if (position.x != position.y) {
      EXPECT_THAT(mesh.colors[vertex], is_near(Vec4(position, 1.0f)));
    }
  }
  expect_to_survive_damage("a.glb", draco_file());
}

TEST_F(Compression, WebpIsPreferredToItsFallback) {
  const std::vector<Rgba8> pixels{{1, 2, 3, 4}, {250, 100, 0, 255}};
  uint8_t* encoded = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(&pixels[0].r, 2, 1, 8, &encoded);
  const std::string webp(reinterpret_cast<const char*>(encoded), size);
  WebPFree(encoded);
  folder.write("a.webp", webp);
  folder.write("a.bin", bytes_of(kSquare));
  const LoadedScene loaded = load("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
"materials": [{"emissiveTexture": {"index": 0}}], "images": [{"uri": "absent.png"}, {"uri": "a.webp"}],
"textures": [{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})");
  ASSERT_THAT(loaded.warnings, IsEmpty());
  EXPECT_EQ(std::get<ByteImage>(*loaded.scene.textures[0].image).pixels, pixels);
  EXPECT_THAT(error_from([&] { decode_image(webp.substr(0, size - 4), "a.webp"); }),
              HasSubstr("a.webp: the image is damaged"));
}

}  // namespace
}  // namespace glimmer
