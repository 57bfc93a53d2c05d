#include "tests/bench/peers/peer.h"

#include <cstddef>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

constexpr size_t kWarmUpItems = 8;

std::vector<Item> ReadItems() {
  std::vector<Item> items;
  for (std::string line; std::getline(std::cin, line);) {
    Item& item = items.emplace_back();
    for (const std::string_view hex : absl::StrSplit(line, ' ')) {
      ABSL_CHECK(absl::HexStringToBytes(hex, &item.emplace_back()));
    }
  }
  ABSL_CHECK(!items.empty());
  return items;
}

}  // namespace

Work BytesToBytes(Items items,
                  const std::function<std::string(const Item&)>& compute) {
  using State = std::pair<const Item*, std::string>;
  return ForEach(
      items, [](const Item& item) { return State(&item, ""); },
      [compute](State& state) { state.second = compute(*state.first); },
      [](const State& state) { return state.second; });
}

std::vector<std::string_view> Split(std::string_view list, size_t size) {
  ABSL_CHECK(list.size() % size == 0);
  return absl::StrSplit(list, absl::ByLength(size));
}

int RunPeer(int argc, char** argv, std::string_view version,
            const std::map<std::string, Work (*)(Items)>& works) {
  if (argc == 1) {
    std::cout << version << '\n';
    return 0;
  }
  double seconds = 0;
  if (argc != 3 || !works.contains(argv[1]) ||
      !absl::SimpleAtod(argv[2], &seconds)) {
    std::cerr << "usage: " << argv[0] << " [WORK SECONDS]\n";
    return 2;
  }
  const auto prepare = works.at(argv[1]);
  const std::vector<Item> items = ReadItems();
  const Work work = prepare(items);
  if (items.size() > kWarmUpItems) {
    prepare(Items(items).first(kWarmUpItems)).pass();
  } else {
    work.pass();
  }
  std::cout << TimeEach(ThreadTime, seconds, items.size(), work.pass) << '\n';
  for (size_t i = 0; i < items.size(); ++i) {
    std::cout << absl::BytesToHexString(work.result(i)) << '\n';
  }
  return 0;
}

}  // namespace pairingd::bench
