// The wrap and unwrap lines of `pairingctl batch`. The protocols' library
// answers them, and lines for one recipient share its round trips.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_KEY_LINE_H_
#define PAIRINGD_CLIENT_CLI_BATCH_KEY_LINE_H_

#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/calls/output.h"
#include "client/cli/toolkit/command.h"
#include "client/client.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock_chain.h"

namespace pairingd::cli {

// The keys of a line as they were typed, each under its own name.
struct KeyArguments {
  // They write to this object, and are named without dashes.
  std::vector<Option> Options();

  const char* entries_key() const { return wraps ? "key" : "wrapped"; }

  bool wraps = false;
  // Whether the entries were typed as a list.
  bool is_list = false;
  // The text of all but the entries and the id. Lines for which it is the same
  // can share a call.
  std::string recipient;

  std::vector<std::string> entries;
  std::optional<std::string> chain;
  std::optional<std::string> round;
  std::optional<std::string> beacon;
  std::optional<std::string> public_key;
  std::optional<std::string> private_key;
  std::optional<std::string> identity;
  std::optional<std::string> identity_hex;
  std::optional<std::string> suite;
  std::string cache = "default";
  bool literal = false;
};

// From --chain and --beacon.
struct KeyDefaults {
  std::optional<protocols::DrandChain> chain;
  std::optional<protocols::DrandBeacon> beacon;
};

struct KeyLine {
  using Outcomes = std::vector<absl::StatusOr<protocols::Secret>>;

  // Errors name the line's keys.
  static absl::StatusOr<KeyLine> Read(const KeyArguments& arguments,
                                      const KeyDefaults& defaults);

  // As in KeyArguments.
  bool wraps = false;
  bool is_list = false;
  std::string recipient;

  std::vector<protocols::Secret> entries;
  std::string suite;
  // Gives an outcome for each entry of any list.
  std::function<Outcomes(const protocols::RemoteSuite&,
                         std::span<const protocols::Secret>)>
      call;
  std::optional<absl::StatusOr<Output>> answer;
};

class KeyLineRunner {
 public:
  explicit KeyLineRunner(const client::Client& client) : client_(client) {}

  // Blocks until the first line has its answer. Others for the same recipient
  // get theirs with it, as far as the timeout allows.
  void AnswerFirst(std::vector<KeyLine*> lines);

 private:
  KeyLine::Outcomes Call(std::span<KeyLine* const> lines);

  const client::Client& client_;
  std::map<std::string, protocols::RemoteSuite> suites_;
  // For one call. It shrinks when a call takes too long.
  size_t max_lines_ = std::numeric_limits<size_t>::max();
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_KEY_LINE_H_
