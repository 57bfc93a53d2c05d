// Early returns on errors. Include this from sources only: the names are short.

#ifndef PAIRINGD_CLIENT_STATUS_MACROS_H_
#define PAIRINGD_CLIENT_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

#define RETURN_IF_ERROR(expression)                           \
  do {                                                        \
    if (absl::Status failure = (expression); !failure.ok()) { \
      return failure;                                         \
    }                                                         \
  } while (false)

// `target` is a variable or its declaration, and the rest an absl::StatusOr.
#define ASSIGN_OR_RETURN(target, ...) \
  PAIRINGD_ASSIGN_(PAIRINGD_JOIN_(result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PAIRINGD_ASSIGN_(result, target, ...) \
  auto result = (__VA_ARGS__);                \
  if (!result.ok()) return result.status();   \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define PAIRINGD_JOIN_(a, b) PAIRINGD_PASTE_(a, b)
#define PAIRINGD_PASTE_(a, b) a##b

#endif  // PAIRINGD_CLIENT_STATUS_MACROS_H_
