#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT uvec4 hit;
hitAttributeEXT vec2 weights;

void main() { hit = uvec4(floatBitsToUint(vec3(gl_HitTEXT, weights)), gl_PrimitiveID); }
