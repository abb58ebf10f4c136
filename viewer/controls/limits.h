// The range of each value that a user can type, on the command line or in a panel.
#pragma once

namespace glimmer::viewer {

/// The limits of lengths and coordinates. Their squares neither overflow nor underflow a float.
inline constexpr float kMinLength = 1e-12f;
inline constexpr float kMaxLength = 1e12f;

inline constexpr float kMinFov = 0.01f;
inline constexpr float kMaxFov = 179.0f;
inline constexpr float kMaxSeconds = 1e5f;
inline constexpr float kMaxExposure = 40.0f;
inline constexpr float kMaxIntensity = 1e9f;

}  // namespace glimmer::viewer
