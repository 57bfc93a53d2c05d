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

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/cli/batch/batch_line.h"
#include "client/cli/batch/line_reader.h"
#include "client/cli/batch/pacer.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/cli/calls/output.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/report.h"
#include "client/cli/toolkit/terminal.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

constexpr char kFooter[] =
    R"(Each line is a JSON object. Its "op" is pair, blind, product, check, multiply or
convert, and its other keys are that command's options. An "id" is copied to the
result.

Example:
  {"op": "blind", "g1": "generator", "g2": "hash:alice", "exponent": ["2a", "2b"]}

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
             const GeneralOptions& general, absl::Duration timeout)
      : client_(client),
        general_(general),
        timeout_(timeout),
        parser_(client, defaults),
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
    bool IsReady(std::chrono::milliseconds wait) const {
      return !line.operation.ok() ||
             result.wait_for(wait) == std::future_status::ready;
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
    if (!pending_.empty()) {
      pending_.front().IsReady(kPollInterval);
    } else if (const auto line = input.Next(/*wait=*/true)) {
      Add(*line);
    }
    return true;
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
    if (const auto& operation = pending.line.operation; operation.ok()) {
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
    return !next.line.operation.ok() || pacer_.HasRoom(next.kind);
  }

  // A line that is sent along with others gets half of the timeout, because it
  // is sent again alone if that runs out.
  void Start(Pending& pending) {
    if (!pending.line.operation.ok()) return;
    pending.ticket = pacer_.Sent(pending.kind);
    pending.result =
        StartOperation(client_, *pending.line.operation,
                       {pending.ticket.alone() ? timeout_ : timeout_ / 2});
  }

  // Returns false, having said why, if the server gave no answer.
  bool FinishFirst() {
    Pending& first = pending_.front();
    const bool was_sent = first.line.operation.ok();
    const absl::StatusOr<v1::Result> result =
        was_sent ? first.result.get() : first.line.operation.status();
    if (ConcernsOnlyItsLine(result.status())) {
      if (was_sent) pacer_.Answered(first.ticket);
      Write(first, result);
      weight_ -= first.weight;
      pending_.pop_front();
      --started_;
      return true;
    }
    if (was_sent && !first.ticket.alone() &&
        (absl::IsDeadlineExceeded(result.status()) ||
         client::ErrorReason(result.status()) == "OVERLOADED")) {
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

  void Write(const Pending& first, const absl::StatusOr<v1::Result>& result) {
    Json json;
    if (result.ok()) {
      Output output = OutputOf(*result);
      json = std::move(output.json);
      code_ = std::max(code_, output.code);
    } else {
      json["error"] =
          ErrorOf(first.number, first.line.operation.ok()
                                    ? first.line.names.Reworded(result.status())
                                    : result.status());
    }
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
};

ExitCode RunBatch(BatchOptions& options, const GeneralOptions& general) {
  const auto client =
      Connect(general, {.retry = kRetry, .gather = client::GatherOptions()});
  if (!client.ok()) return Fail(client.status(), general);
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
      LineRunner(*client, options.defaults, general, timeout).Run(input);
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
  command.options.push_back(
      {"file", &to->file, "FILE", "The lines; - is standard input"});
  return command;
}

}  // namespace pairingd::cli
