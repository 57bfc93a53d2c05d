# The client and its protocols, for other projects: docs/client.md says how to use this file.
# pairingd itself builds with Bazel.

cmake_minimum_required(VERSION 3.25)
project(pairingd_client LANGUAGES CXX)

find_package(absl CONFIG REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(gRPC 1.80 CONFIG REQUIRED)
find_package(OpenSSL 3.0 REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(simdutf CONFIG REQUIRED)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)

# A new source of the library needs no line here.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/client/*.cc" "${root}/net/*.cc")
file(GLOB_RECURSE nested CONFIGURE_DEPENDS RELATIVE "${root}"
  "${root}/client/internal/*.cc" "${root}/client/protocols/*.cc")
list(APPEND sources ${nested})
list(FILTER sources EXCLUDE REGEX "(_test|/test_[^/]*|/example|/cli11)\\.cc$")
list(TRANSFORM sources PREPEND "${root}/")

set(api proto/pairingd/v1/pairing)
add_custom_command(
  OUTPUT ${api}.pb.cc ${api}.pb.h
  COMMAND protobuf::protoc "--cpp_out=${PROJECT_BINARY_DIR}" ${api}.proto
  WORKING_DIRECTORY "${root}"
  DEPENDS protobuf::protoc "${root}/${api}.proto"
  VERBATIM)

add_library(pairingd_client STATIC ${sources} "${PROJECT_BINARY_DIR}/${api}.pb.cc")
add_library(pairingd::client ALIAS pairingd_client)
set_target_properties(pairingd_client PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(pairingd_client PUBLIC cxx_std_20)
# Without this, Abseil's headers call functions that a release build of Abseil lacks.
target_compile_definitions(pairingd_client PRIVATE NDEBUG)
# GCC takes a switch that returns in every case for a missing return.
target_compile_options(pairingd_client PRIVATE -Wno-return-type)
target_include_directories(pairingd_client SYSTEM PUBLIC "${root}" "${PROJECT_BINARY_DIR}")
target_link_libraries(pairingd_client
  PUBLIC
    absl::any_invocable absl::function_ref absl::statusor absl::strings absl::synchronization
    absl::time OpenSSL::Crypto protobuf::libprotobuf
  PRIVATE
    absl::absl_check absl::cord absl::flat_hash_map absl::random_random gRPC::grpc++ OpenSSL::SSL
    nlohmann_json::nlohmann_json simdutf::simdutf)
