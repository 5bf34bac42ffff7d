# Of the headers whose paths start with `checked`, a folder's files may include only those of the visible folders.
function(tilescope_check_includes folder checked parent visible)
    file(GLOB sources ${folder}/*.cpp ${folder}/*.h)
    list(JOIN visible "|" allowed)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} includes REGEX "^#include \"${checked}")
        list(FILTER includes EXCLUDE REGEX "\"${parent}(${allowed})/")
        if(includes)
            message(FATAL_ERROR "${source} reaches outside the folders that ${folder} may use: ${includes}")
        endif()
    endforeach()
endfunction()

# tilescope_room(NAME [USES room...] [LINKS library...])
# Makes the library tilescope_NAME of the folder core/NAME. It may include only the rooms that it uses, directly or
# through them, which keeps the arrows of docs/architecture.md pointing one way.
function(tilescope_room name)
    cmake_parse_arguments(PARSE_ARGV 1 room "" "" "USES;LINKS")
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(tilescope_${name} STATIC ${sources})
    target_include_directories(tilescope_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(tilescope_${name} PUBLIC fmt::fmt PRIVATE ${room_LINKS})

    set(visible ${name})
    foreach(used IN LISTS room_USES)
        target_link_libraries(tilescope_${name} PUBLIC tilescope_${used})
        get_target_property(through tilescope_${used} TILESCOPE_VISIBLE_ROOMS)
        list(APPEND visible ${through})
    endforeach()
    set_target_properties(tilescope_${name} PROPERTIES TILESCOPE_VISIBLE_ROOMS "${visible}")

    tilescope_check_includes(${name} "" "core/" "${visible}")
endfunction()

# tilescope_layers(folder...)
# Each of these folders of ui/ may include only itself and those before it.
function(tilescope_layers)
    set(visible)
    foreach(folder IN LISTS ARGN)
        list(APPEND visible ${folder})
        tilescope_check_includes(${folder} "ui/" "ui/" "${visible}")
    endforeach()
endfunction()

# tilescope_unite_folders(target source...)
# File-local names differ within a folder only, so a target of several folders compiles each of them as one source.
function(tilescope_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# tilescope_client(library)
# A front end reaches files and values through a Session alone. Its headers would let it call more, so the check is on
# the functions that the built library really calls.
function(tilescope_client library)
    add_custom_command(TARGET ${library} POST_BUILD VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DCLIENT=$<TARGET_FILE:${library}> -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    # All long work in the core takes a Task, and all that reads takes or is one of these types.
    set(work "tilescope::(Task|Tensor|TensorFile|Source|Array|Pair|FileBytes|Inputs|Hold)[ ,>):]")
    set(lookups "tilescope::(FileStamp::of|SourceName::parse|normalPath|isFolder|isRunFolder|isExpression|isReadableFile|areCurrent|containerAt|write(Example|Fault)|dumpNameOf)")
    set(disk "std::filesystem::(status|symlink_status|(__cxx11::)?(recursive_)?directory_iterator)")
    execute_process(COMMAND ${NM} --undefined-only --demangle ${CLIENT} OUTPUT_VARIABLE calls COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "U [^\n]*" calls "${calls}")
    list(FILTER calls INCLUDE REGEX "${work}|${lookups}|${disk}")
    list(FILTER calls EXCLUDE REGEX "^U tilescope::(ui|cli)::")
    if(calls)
        list(REMOVE_DUPLICATES calls)
        list(JOIN calls "\n  " calls)
        message(FATAL_ERROR "${CLIENT} must ask a Session in place of calling:\n  ${calls}")
    endif()
endif()
