# Each test_<name>.py uses Diorama as another project would, in a folder outside this one.
foreach(name deb fetch prefix)
  diorama_test(install.${name} install
    COMMAND ${DIORAMA_PYTHON} -B -m unittest test_${name}
    ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR} DIORAMA_BUILD=${PROJECT_BINARY_DIR}
      DIORAMA_VERSION=${PROJECT_VERSION} DIORAMA_LIBDIR=${CMAKE_INSTALL_LIBDIR}
      CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
endforeach()
set_tests_properties(install.deb PROPERTIES SKIP_REGULAR_EXPRESSION "skipped=")
# It compiles the engine again, so it starts first.
set_tests_properties(install.fetch PROPERTIES COST 1000 TIMEOUT 1200)
# Both run the install rules, which write a manifest in the build folder.
set_tests_properties(install.deb install.prefix PROPERTIES RESOURCE_LOCK install_rules)
