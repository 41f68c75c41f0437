# What `cmake --install` installs. Every path in it is relative, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(generated ${PROJECT_BINARY_DIR}/package)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Diorama)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(diorama_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
install(TARGETS diorama diorama_static EXPORT Diorama
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS diorama_cli EXPORT Diorama)
install(DIRECTORY include/diorama TYPE INCLUDE)
install(DIRECTORY ${licenses} DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)

# The CMake package, and one in the build folder that serves without installing.
install(EXPORT Diorama NAMESPACE Diorama:: FILE DioramaTargets.cmake DESTINATION ${package_folder})
export(EXPORT Diorama NAMESPACE Diorama:: FILE ${PROJECT_BINARY_DIR}/DioramaTargets.cmake)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
set(functions_from "${CMAKE_CURRENT_LIST_DIR}")
set(licenses_from "${licenses}")
configure_file(${templates}/DioramaConfig.cmake.in ${PROJECT_BINARY_DIR}/DioramaConfig.cmake @ONLY)
set(functions_from "\${CMAKE_CURRENT_LIST_DIR}")
file(RELATIVE_PATH licenses_from ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Diorama
  ${CMAKE_INSTALL_FULL_DATADIR}/diorama/licenses)
string(PREPEND licenses_from "${functions_from}/")
configure_file(${templates}/DioramaConfig.cmake.in ${generated}/DioramaConfig.cmake @ONLY)
install(FILES ${generated}/DioramaConfig.cmake ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake
  cmake/DioramaAssets.cmake cmake/DioramaDist.cmake DESTINATION ${package_folder})
install(DIRECTORY cmake/dist DESTINATION ${package_folder})

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
diorama_static_flags(static_flags)
list(JOIN static_flags " " static_flags)
configure_file(${templates}/diorama.pc.in ${generated}/diorama.pc @ONLY)
install(FILES ${generated}/diorama.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_target(diorama_installed ALL)
add_dependencies(diorama_installed diorama_cli diorama_static)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${generated}/diorama.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:diorama_cli> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${generated}/diorama.1 -P ${templates}/ManPage.cmake
    DEPENDS diorama_cli ${templates}/ManPage.cmake ${templates}/diorama.1.in
    COMMENT "Writing the man page"
    VERBATIM)
  target_sources(diorama_installed PRIVATE ${generated}/diorama.1)
  install(FILES ${generated}/diorama.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(${templates}/Deb.cmake)
endif()
