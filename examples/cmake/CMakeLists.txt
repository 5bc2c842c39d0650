cmake_minimum_required(VERSION 3.21)
project(shader_interfaces C)

find_program(DXSIG dxsig REQUIRED)

# Compiles shaders/NAME.hlsl to NAME.dxo. The depfile tells the build which includes it used.
function(add_shader name profile)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/${name}.hlsl")
  add_custom_command(
    OUTPUT ${name}.dxo
    COMMAND "${DXSIG}" -T ${profile} "${source}" -Fo ${name}.dxo -MF ${name}.d
    DEPENDS "${source}"
    DEPFILE ${name}.d
    VERBATIM)
endfunction()

add_shader(sky ps_6_0)
add_shader(fullscreen vs_6_0)

set(object shaders${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(
  OUTPUT ${object}
  COMMAND "${DXSIG}" embed sky.dxo fullscreen.dxo -o ${object}
  DEPENDS sky.dxo fullscreen.dxo
  VERBATIM)

add_executable(sizes main.c ${object})
