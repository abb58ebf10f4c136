// The parts of the benchmark. Each adds its rows to the report.
#pragma once

#include "glimmer/device/open_device.h"
#include "report.h"
#include "workloads.h"

namespace glimmer::bench {

/// Ray rates, build times and tree sizes, beside NVIDIA's tracer on a GPU and Embree on the CPU.
void measure_rays(const Device& device, const Workload& workload, ImageSize size, Report& report);

/// The time of one sample at 1920x1080 and 8 bounces, alone and among many, and of denoising it. If
/// `pictures` is not empty, the image is saved there.
void measure_frames(const Device& device, const Workload& workload, const std::filesystem::path& pictures,
                    Report& report);

/// For each kind of edit, at 1920x1080 with something selected: the time to bring the device up to date, and
/// that from LiveRenderer::submit until the next frame has been presented.
void measure_edits(const Device& device, const Workload& workload, Report& report);

/// The same edits at random moments while the image converges: the 95th percentile of the time until a frame
/// of the new scene, at full size, has been presented.
void measure_interruptions(const Device& device, const Workload& workload, Report& report);

/// The peak in a 1920x1080 window with the denoiser on, and for an 8K still. Each opens the device anew.
void measure_memory(const DeviceChoice& choice, const Workload& workload, Report& report);

/// The noise that each integrator leaves after this long, in hard scenes and in easy ones.
void measure_noise(const Device& device, double seconds, const std::filesystem::path& pictures,
                   Report& report);

/// Paths a second in the built-in field of spheres, at 2560x1440 and 50 bounces.
void measure_sphere_field(const Device& device, Report& report);

/// The error at equal time of the light tree and of picking by power, in Sponza with 10,000 lamps, and the
/// time that the tree takes to build.
void measure_lights(const Device& device, const std::filesystem::path& pictures, Report& report);

/// How much longer a sunlit room takes to converge with glass in its window than without.
void measure_glazing(const Device& device, const std::filesystem::path& pictures, Report& report);

/// Bringing the device up to date for each frame of 10,000 animated instances and a skinned mesh of 200,000
/// triangles, and one sample of that frame at 1920x1080 and 4 bounces; both sharp and blurred. Also the
/// denoised frames a second that reach a window.
void measure_motion(const Device& device, Report& report);

/// Frames of a map and of a voxel model that fill half of the picture, and the rate of projecting onto them.
void measure_voxels(const Device& device, const std::filesystem::path& pictures, Report& report);

/// A million splats and 50 million points: the time to the first picture, samples a second, and memory.
void measure_scans(const Device& device, const std::filesystem::path& pictures, Report& report);

/// The time to shade each procedure, in the order of Procedure, over that to shade an image.
void measure_procedures(const Device& device, Report& report);

/// An edit that moves one of 100,000 instances.
void measure_top_level(const Device& device, Report& report);

/// Build time and memory for a terrain of this size.
void measure_build(const Device& device, const Workload& terrain, Report& report);

}  // namespace glimmer::bench
