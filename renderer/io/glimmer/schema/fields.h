// A type lists its fields once, in visit_fields(Fields&, T&), and that list both reads and writes them.
#pragma once

#include <array>
#include <optional>

#include "glimmer/io/json/json_view.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/math/vector.h"

namespace glimmer::native {

/// The type of the components of a number or a vector.
template <class T>
struct Components {
  using Number = T;
};

template <glm::length_t Length, class T>
struct Components<glm::vec<Length, T>> {
  using Number = T;
};

class Fields {
 public:
  virtual ~Fields() = default;

  virtual void flag(std::string_view name, bool& value) = 0;
  virtual void text(std::string_view name, std::string& value) = 0;

  /// `choices` is written "one|two|three", in the enum's order.
  template <class Enum>
  void choice(std::string_view name, Enum& value, std::string_view choices) {
    auto position = static_cast<size_t>(value);
    visit_choice(name, position, choices);
    value = static_cast<Enum>(position);
  }

  /// A point that is held relative to `origin`, and that the file states in full.
  void point(std::string_view name, Vec3& value, DVec3 origin);

  /// A float, a double, a count, or a vector of those.
  template <class T>
  void number(std::string_view name, T& value, NumberRange range = {}) {
    std::vector<T> rows{value};
    visit_as_doubles(name, rows, range, &Fields::visit_row);
    value = rows[0];
  }

  template <class T>
  void list(std::string_view name, std::vector<T>& rows, NumberRange range = {}) {
    visit_as_doubles(name, rows, range, &Fields::visit_rows);
  }

 protected:
  struct Table {
    std::vector<double> numbers;
    size_t width = 1;
    NumberRange range;
  };

  virtual void visit_choice(std::string_view name, size_t& position, std::string_view choices) = 0;
  virtual void visit_row(std::string_view name, Table& table) = 0;
  virtual void visit_rows(std::string_view name, Table& table) = 0;

 private:
  template <class T>
  void visit_as_doubles(std::string_view name, std::vector<T>& rows, NumberRange range,
                        void (Fields::*visit)(std::string_view, Table&)) {
    using Number = Components<T>::Number;
    constexpr size_t kWidth = sizeof(std::array<T, 1>) / sizeof(Number);
    range.whole = std::is_integral_v<Number>;
    range.precise = std::is_same_v<Number, double>;
    const auto* first = reinterpret_cast<const Number*>(rows.data());
    Table table{{first, first + kWidth * rows.size()}, kWidth, range};
    (this->*visit)(name, table);
    rows.resize(table.numbers.size() / kWidth);
    auto* out = reinterpret_cast<Number*>(rows.data());
    for (const double number : table.numbers) *out++ = static_cast<Number>(number);
  }
};

/// Replaces the fields that an object gives, and leaves the others as they are.
class FieldReader final : public Fields {
 public:
  explicit FieldReader(const JsonView& object) : object_(object), members_(object.members()) {}

  void flag(std::string_view name, bool& value) override;
  void text(std::string_view name, std::string& value) override;

  /// Returns a field for the caller to read itself. `name` must outlive the reader.
  std::optional<JsonView> take(std::string_view name);
  JsonView require(std::string_view name);
  /// The same for a field that says what `usual` does in other units. It is an error to give both.
  std::optional<JsonView> take_instead_of(std::string_view name, std::string_view usual);

  /// Throws FileError if the object has a member that was not asked for.
  void finish() const;

 private:
  void visit_choice(std::string_view name, size_t& position, std::string_view choices) override;
  void visit_row(std::string_view name, Table& table) override;
  void visit_rows(std::string_view name, Table& table) override;

  JsonView object_;
  std::vector<JsonView> members_;
  std::vector<std::string_view> known_;
};

/// Clamps numbers to their ranges, so that whatever it writes can be read back.
class FieldWriter final : public Fields {
 public:
  void flag(std::string_view name, bool& value) override;
  void text(std::string_view name, std::string& value) override;

  /// The fields that differ from those written to `base`.
  Json changes_from(const FieldWriter& base) &&;

 private:
  void visit_choice(std::string_view name, size_t& position, std::string_view choices) override;
  void visit_row(std::string_view name, Table& table) override;
  void visit_rows(std::string_view name, Table& table) override;

  Json object_ = Json::object();
};

}  // namespace glimmer::native
