#include "client/cli/calls/field_names.h"

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/errors.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

absl::Status FieldNames::Reworded(const absl::Status& status) const {
  v1::Error error = client::ToError(status);
  if (error.reason().empty()) return status;
  const std::string& field = error.field();
  const std::string_view cause =
      absl::StripPrefix(status.message(), field + ": ");

  std::string prefix = field.empty() ? "" : field + ": ";
  if (field == "suite" || field == "encoding") prefix = "--" + prefix;
  // The name of the innermost enclosing field that has one.
  for (const auto& [path, name] : names_) {
    if (field == path || field.starts_with(path + ".")) prefix = name + ": ";
  }
  error.set_message(
      absl::StrCat(prefix, absl::StrReplaceAll(cause, {{"allow.", "--allow_"}}),
                   " (", error.reason(), ")"));
  return client::ToStatus(error);
}

}  // namespace pairingd::cli
