// Turns an operation into a plan, with every check that needs no group
// arithmetic.

#ifndef PAIRINGD_SERVER_ENGINE_VALIDATE_H_
#define PAIRINGD_SERVER_ENGINE_VALIDATE_H_

#include <memory_resource>
#include <optional>

#include "google/protobuf/unknown_field_set.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"

namespace pairingd::server {

// Fills in `plan`, or returns the first error. Either way, `plan.suite` is set
// if the suite is served. The plan borrows from `operation` and from `arena`.
std::optional<Error> Validate(const v1::Operation& operation,
                              const Catalog& catalog, bool anonymous,
                              std::pmr::memory_resource& arena, Plan& plan);

// Returns an error, with an empty path, if there are any `fields`.
std::optional<Error> RefuseUnknown(
    const google::protobuf::UnknownFieldSet& fields);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VALIDATE_H_
