# Each layer may use those above it, and only those that it links.
add_subdirectory(math)
add_subdirectory(scene)
add_subdirectory(device)
