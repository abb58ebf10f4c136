// Shared values that remember how they were made. The note rides in the pointer's deleter, so it follows the
// value through every copy of a scene and ends with it, and no table has to be kept in step.
#pragma once

#include <memory>

namespace glimmer {

template <class Note>
struct NotedDeleter {
  Note note;

  template <class T>
  void operator()(const T* value) const {
    delete value;
  }
};

template <class T, class Note>
std::shared_ptr<const T> share_with_note(T value, Note note) {
  return {new T(std::move(value)), NotedDeleter<Note>{std::move(note)}};
}

/// Null if the value has no note of this type.
template <class Note, class T>
const Note* note_of(const std::shared_ptr<T>& value) {
  const auto* deleter = std::get_deleter<NotedDeleter<Note>>(value);
  return deleter ? &deleter->note : nullptr;
}

}  // namespace glimmer
