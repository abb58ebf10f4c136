# Each layer may use those above it, and only those that it links.
add_subdirectory(math)
add_subdirectory(scene)
add_subdirectory(io)
add_subdirectory(device)
add_subdirectory(accel)
add_subdirectory(shading)
add_subdirectory(integrator)
add_subdirectory(engine)
