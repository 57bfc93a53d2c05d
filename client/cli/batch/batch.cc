#include "client/cli/batch/batch.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <future>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/cli/batch/batch_line.h"
#include "client/cli/batch/key_line.h"
#include "client/cli/batch/line_reader.h"
#include "client/cli/batch/pacer.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/cli/calls/output.h"
#include "client/cli/protocols/ibe_operands.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/report.h"
#include "client/cli/toolkit/terminal.h"
#include "client/client.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

constexpr char kFooter[] =
    R"(Each line is a JSON object. Its "op" is pair, blind, product, check, multiply or
convert, and its other keys are that command's options. An "id" is copied to the
result. The "op" may also be wrap or unwrap, with a "key" or a "wrapped" that is
hex or a list. Those take the options of `ibe`, or drand's "chain" and "beacon".

Examples:
  {"op": "blind", "g1": "generator", "g2": "hash:alice", "exponent": ["2a", "2b"]}
  {"op": "wrap", "round": 12040883, "key": "000102030405060708090a0b0c0d0e0f"}

Exit status:
  0 success, 1 a check is false, 2 a line is bad, 3 no answer from the server)";

// To bound memory, reading pauses while the lines in progress weigh this much.
// A line's weight is its length, plus 1 KiB for each value in its answer.
constexpr size_t kMaxWeight = 1 << 20;
constexpr size_t kValueWeight = 1 << 10;

// How often input is looked for while an answer is awaited.
constexpr std::chrono::milliseconds kPollInterval(10);

// A long run waits longer for a lost server than a single call does, since more
// work is at stake.
constexpr client::RetryOptions kRetry = {.max_attempts = 7,
                                         .max_total_wait = absl::Seconds(10)};

// Reads lines, keeps several at the server, and writes their results in order.
class LineRunner {
 public:
  LineRunner(const client::Client& client, const Arguments& defaults,
             const KeyDefaults& key_defaults, const GeneralOptions& general,
             absl::Duration timeout)
      : client_(client),
        general_(general),
        timeout_(timeout),
        parser_(client, defaults, key_defaults),
        key_runner_(client),
        pacer_(timeout) {}

  ExitCode Run(LineReader& input) {
    while (!input.done() || !pending_.empty()) {
      if (started_ > 0 && pending_.front().IsReady({})) {
        if (!FinishFirst()) return kNoAnswer;
      } else if (CanStart()) {
        Start(pending_[started_++]);
      } else if (auto line = weight_ < kMaxWeight ? input.Next(/*wait=*/false)
                                                  : std::nullopt) {
        Add(*line);
      } else if (!Wait(input)) {
        break;
      }
    }
    progress_.Clear();
    if (!std::cout.flush()) return Fail(kNoAnswer, "cannot write the results");
    if (failed_ == 0) return code_;
    return Fail(kBadInput,
                absl::StrCat(failed_, " of ", written_,
                             " lines failed; the first is ", first_failure_));
  }

 private:
  struct Pending {
    // Whether it is one call of the API, which the pacer schedules.
    bool is_call() const {
      return line.operation.ok() && !line.keys.has_value();
    }

    bool IsReady(std::chrono::milliseconds wait) const {
      if (line.keys.has_value()) return line.keys->answer.has_value();
      return !is_call() || result.wait_for(wait) == std::future_status::ready;
    }

    absl::StatusOr<Output> TakeAnswer() {
      if (line.keys.has_value() && line.keys->answer.has_value()) {
        return *std::move(line.keys->answer);
      }
      RETURN_IF_ERROR(line.operation.status());
      const absl::StatusOr<v1::Result> answer = result.get();
      if (answer.ok()) return OutputOf(*answer);
      return ConcernsOnlyItsLine(answer.status())
                 ? line.names.Reworded(answer.status())
                 : answer.status();
    }

    int64_t number;
    size_t weight;
    BatchLine line;
    Pacer::Kind kind;
    Pacer::Ticket ticket;
    std::future<absl::StatusOr<v1::Result>> result;
  };

  // Flushes the results so far, and then waits for an answer or for input.
  // Returns false if it cannot write.
  bool Wait(LineReader& input) {
    if (!std::cout.flush()) return false;
    ShowProgress();
    if (pending_.empty()) {
      if (const auto line = input.Next(/*wait=*/true)) Add(*line);
    } else if (pending_.front().line.keys.has_value()) {
      AnswerKeyLines();
    } else {
      pending_.front().IsReady(kPollInterval);
    }
    return true;
  }

  // Wrap and unwrap lines wait until no more input is at hand, so that they
  // travel together.
  void AnswerKeyLines() {
    std::vector<KeyLine*> lines;
    for (Pending& pending : pending_) {
      if (auto& keys = pending.line.keys) lines.push_back(&*keys);
    }
    key_runner_.AnswerFirst(std::move(lines));
  }

  void Add(const LineReader::Line& line) {
    Pending pending = {.number = line.number, .weight = kValueWeight};
    if (line.text.has_value()) {
      const std::string_view text = *line.text;
      if (absl::StripAsciiWhitespace(text).empty()) return;
      pending.line = parser_.Parse(text);
      pending.weight += text.size();
    } else {
      pending.line.operation =
          absl::InvalidArgumentError("the line is over 4 MiB");
    }
    if (const auto& keys = pending.line.keys) {
      pending.weight += kValueWeight * (keys->entries.size() - 1);
    } else if (const auto& operation = pending.line.operation; operation.ok()) {
      pending.weight += kValueWeight * operation->blind().exponents_size();
      pending.kind = pacer_.Classify(*operation);
    }
    weight_ += pending.weight;
    pending_.push_back(std::move(pending));
    // Parsing needed the server and got no answer. Each further line would wait
    // as long, so stop reading.
    if (!ConcernsOnlyItsLine(pending_.back().line.operation.status())) {
      weight_ += kMaxWeight;
    }
  }

  static bool ConcernsOnlyItsLine(const absl::Status& status) {
    return status.ok() || absl::IsInvalidArgument(status);
  }

  bool CanStart() const {
    if (started_ == pending_.size()) return false;
    const Pending& next = pending_[started_];
    return !next.is_call() || pacer_.HasRoom(next.kind);
  }

  // A line that is sent along with others gets half of the timeout, because it
  // is sent again alone if that runs out.
  void Start(Pending& pending) {
    if (!pending.is_call()) return;
    pending.ticket = pacer_.Sent(pending.kind);
    pending.result =
        StartOperation(client_, *pending.line.operation,
                       {pending.ticket.alone() ? timeout_ : timeout_ / 2});
  }

  // Returns false, having said why, if the server gave no answer.
  bool FinishFirst() {
    Pending& first = pending_.front();
    const bool was_sent = first.is_call();
    const absl::StatusOr<Output> result = first.TakeAnswer();
    if (ConcernsOnlyItsLine(result.status())) {
      if (was_sent) pacer_.Answered(first.ticket);
      Write(first, result);
      weight_ -= first.weight;
      pending_.pop_front();
      --started_;
      return true;
    }
    if (was_sent && !first.ticket.alone() && WasTooMuch(result.status())) {
      // The other lines may be to blame, so start again with this one alone.
      pacer_.Reset();
      started_ = 0;
      return true;
    }
    std::cout.flush();
    progress_.Clear();
    Fail(kNoAnswer, absl::StrCat("stopped at line ", first.number, ": ",
                                 DescribeSilence(result.status(), general_)));
    return false;
  }

  void Write(const Pending& first, const absl::StatusOr<Output>& result) {
    const Json json =
        result.ok() ? result->json
                    : Json{{"error", ErrorOf(first.number, result.status())}};
    if (result.ok()) code_ = std::max(code_, result->code);
    std::string text =
        json.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (!first.line.id.empty()) {
      text.insert(1, absl::StrCat("\"id\":", first.line.id, ","));
    }
    if (shares_terminal_) progress_.Clear();
    std::cout << Printable(text) << '\n';
    ++written_;
    if (!shares_terminal_) ShowProgress();
  }

  void ShowProgress() {
    progress_.Show(absl::StrCat(written_, " lines done, ", failed_, " failed"));
  }

  Json ErrorOf(int64_t number, const absl::Status& status) {
    const std::string message = parser_.WithKeys(status.message());
    if (failed_++ == 0) {
      first_failure_ = absl::StrCat("line ", number, ": ", message);
    }
    Json error = {{"line", number}, {"message", message}};
    if (const std::string reason = client::ErrorReason(status);
        !reason.empty()) {
      error["reason"] = reason;
    }
    return error;
  }

  const client::Client& client_;
  const GeneralOptions& general_;
  const absl::Duration timeout_;
  const bool shares_terminal_ = isatty(STDOUT_FILENO) == 1;
  BatchLineParser parser_;
  KeyLineRunner key_runner_;
  Pacer pacer_;
  ProgressLine progress_;
  // The lines that are read and not yet written, of which the first `started_`
  // have had their turn to go to the server.
  std::deque<Pending> pending_;
  size_t started_ = 0;
  size_t weight_ = 0;
  int64_t written_ = 0;
  int64_t failed_ = 0;
  std::string first_failure_;
  ExitCode code_ = kSuccess;
};

struct BatchOptions {
  std::string file = "-";
  Arguments defaults;
  std::optional<std::string> chain;
  std::optional<std::string> beacon;
};

absl::StatusOr<KeyDefaults> ReadKeyDefaults(const BatchOptions& options) {
  if (options.file == "-") TakeStandardInput();
  KeyDefaults defaults;
  if (options.chain.has_value()) {
    ASSIGN_OR_RETURN(defaults.chain, schemes::ReadChain(*options.chain));
  }
  if (options.beacon.has_value()) {
    ASSIGN_OR_RETURN(defaults.beacon, schemes::ReadBeacon(*options.beacon));
  }
  return defaults;
}

ExitCode RunBatch(BatchOptions& options, const GeneralOptions& general) {
  const auto client =
      Connect(general, {.retry = kRetry, .gather = client::GatherOptions()});
  if (!client.ok()) return Fail(client.status(), general);
  const absl::StatusOr<KeyDefaults> key_defaults = ReadKeyDefaults(options);
  if (!key_defaults.ok()) return Fail(key_defaults.status(), general);
  const auto unreadable = [&](std::string_view cause) {
    return Fail(kBadInput,
                absl::StrCat("cannot read \"", options.file, "\": ", cause));
  };
  const int descriptor = options.file == "-"
                             ? dup(STDIN_FILENO)
                             : open(options.file.c_str(), O_RDONLY);
  if (descriptor < 0) return unreadable(std::strerror(errno));
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  LineReader input(descriptor);
  options.defaults.suite = general.suite;
  options.defaults.literal = general.literal;
  // Connect has checked it.
  absl::Duration timeout;
  absl::ParseDuration(general.timeout, &timeout);
  const ExitCode code =
      LineRunner(*client, options.defaults, *key_defaults, general, timeout)
          .Run(input);
  return input.status().ok() ? code : unreadable(input.status().message());
}

}  // namespace

Command BatchCommand() {
  const auto to = std::make_shared<BatchOptions>();
  Command command = {
      .name = "batch",
      .help = "Run operations from JSON Lines, and print a line for each",
      .footer = kFooter,
      .options = CommonOptions(to->defaults),
      .run = [to](const GeneralOptions& general) {
        return RunBatch(*to, general);
      }};
  command.options.push_back(PublicOption(to->defaults));
  command.options.push_back({"--chain", &to->chain, "FILE",
                             "A drand chain's /info, for wrap and unwrap"});
  command.options.push_back(
      {"--beacon", &to->beacon, "FILE", "A drand beacon, for unwrap"});
  command.options.push_back(
      {"file", &to->file, "FILE", "The lines; - is standard input"});
  return command;
}

}  // namespace pairingd::cli
