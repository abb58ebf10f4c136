#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT uvec4 hit;

const uint kInfinityBits = 0x7F800000u;

void main() { hit = uvec4(kInfinityBits, 0, 0, 0xFFFFFFFFu); }
