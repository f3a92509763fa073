# Runs clcheck from CTest, on the driver that this build makes.
#
#     cmake -S . -B build -DDRIVER=/path/to/libdriver.so && ctest --test-dir build
#
# In a driver's own build, set DRIVER to "$<TARGET_FILE:your_library>".
cmake_minimum_required(VERSION 3.20)
project(driver_tests NONE)
enable_testing()

find_program(CLCHECK clcheck REQUIRED)
set(DRIVER "" CACHE FILEPATH "The driver's library or .icd file; empty for the installed drivers")
set(CLCHECK_FLAGS "--seed;1" CACHE STRING "Further options, such as --expected;known.txt")

set(options ${CLCHECK_FLAGS})
if(DRIVER)
  list(APPEND options --icd "${DRIVER}")
endif()

# A family is the first part of a test's name.
execute_process(COMMAND "${CLCHECK}" list OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "/[^\n]*\n" ";" families "${names}")
list(REMOVE_DUPLICATES families)

# clcheck never overwrites results, so those of the last run are removed first.
set(results "${CMAKE_CURRENT_BINARY_DIR}/clcheck-results")
add_test(NAME clcheck.prepare COMMAND "${CMAKE_COMMAND}" -E rm -rf "${results}")
set_tests_properties(clcheck.prepare PROPERTIES FIXTURES_SETUP clcheck)

foreach(family ${families})
  add_test(NAME clcheck.${family}
           COMMAND "${CLCHECK}" run ${family} ${options} --quiet --out "${results}/${family}")
  # clcheck uses every processor, and keeps its own time limits. A family whose capability the
  # device lacks is skipped. Any other status 2, such as for a missing device, is a failure.
  set_tests_properties(clcheck.${family} PROPERTIES
                       FIXTURES_REQUIRED clcheck RUN_SERIAL TRUE LABELS clcheck
                       SKIP_REGULAR_EXPRESSION "clcheck: nothing ran")
endforeach()
