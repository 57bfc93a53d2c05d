// What the peers share. Each is a program of its own, so that no library's
// symbols or global state meet another's, or pairingd's:
//
//   PEER                   prints the library's name and version
//   PEER WORK SECONDS      does that work over and over, for about that long
//
// Each line of the input is an item: its operands in hex, apart by spaces. The
// output is the microseconds of CPU time for one item, and then a line with
// each item's result in hex. Work named job_* takes one item, a whole job, as
// ../comparison/jobs.h describes it.

#ifndef PAIRINGD_TESTS_BENCH_PEERS_PEER_H_
#define PAIRINGD_TESTS_BENCH_PEERS_PEER_H_

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairingd::bench {

using Item = std::vector<std::string>;
using Items = std::span<const Item>;

struct Work {
  // Does every item once. This alone is timed.
  std::function<void()> pass;
  std::function<std::string(size_t item)> result;
};

// Work whose pass calls `compute` on what `decode` made of each item. `encode`
// gives the result from that same state.
template <typename Decode, typename Compute, typename Encode>
Work ForEach(Items items, const Decode& decode, const Compute& compute,
             const Encode& encode) {
  const auto states =
      std::make_shared<std::vector<decltype(decode(items[0]))>>();
  for (const Item& item : items) states->push_back(decode(item));
  return {[=] {
            for (auto& state : *states) compute(state);
          },
          [=](size_t item) { return encode((*states)[item]); }};
}

// Work that is timed from each item's bytes to its result's.
Work BytesToBytes(Items items,
                  const std::function<std::string(const Item&)>& compute);

// The members, of `size` bytes each, of a list that holds them end to end.
std::vector<std::string_view> Split(std::string_view list, size_t size);

// A peer's whole main function.
int RunPeer(int argc, char** argv, std::string_view version,
            const std::map<std::string, Work (*)(Items)>& works);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PEERS_PEER_H_
