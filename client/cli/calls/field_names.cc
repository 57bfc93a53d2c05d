#include "client/cli/calls/field_names.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/errors.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

// Whether bytes in another encoding could be refused for this reason.
bool ConcernsEncoding(std::string_view reason) {
  return reason == "WRONG_LENGTH" || reason.starts_with("POINT_") ||
         reason.starts_with("VALUE_");
}

}  // namespace

std::string Entry(std::string_view list, size_t index) {
  return absl::StrCat(list, " #", index + 1);
}

absl::Status FieldNames::Reworded(const absl::Status& status) const {
  v1::Error error = client::ToError(status);
  if (error.reason().empty()) return status;
  const std::string& field = error.field();
  const std::string_view cause =
      absl::StripPrefix(status.message(), field + ": ");

  Source blamed = {.name = field};
  if (field == "suite" || field == "encoding") blamed.name = "--" + field;
  // The innermost enclosing field that has a name.
  for (const auto& [path, source] : sources_) {
    if (field == path || field.starts_with(path + ".")) blamed = source;
    std::string_view rest = field;
    if (size_t index = 0; absl::ConsumePrefix(&rest, path + "[") &&
                          absl::ConsumeSuffix(&rest, "]") &&
                          absl::SimpleAtoi(rest, &index)) {
      blamed = {Entry(source.name, index), source.hint};
    }
  }
  error.set_message(
      absl::StrCat(blamed.name, blamed.name.empty() ? "" : ": ",
                   absl::StrReplaceAll(cause, {{"allow.", "--allow_"}}),
                   ConcernsEncoding(error.reason()) ? blamed.hint : "", " (",
                   error.reason(), ")"));
  return client::ToStatus(error);
}

}  // namespace pairingd::cli
