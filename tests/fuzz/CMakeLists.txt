add_library(fuzz_targets STATIC protocol.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC tilescope_core tilescope_lesson)

# Without libFuzzer the entry is still compiled, so that it is linted.
add_library(fuzz_entry OBJECT libfuzzer_entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(TILESCOPE_FUZZ)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_entry)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
