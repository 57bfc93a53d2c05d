// Markdown tables of measured figures beside a paper's printed ones:
//
//   Table table("Table 3: pairings, in µs (printed: ms)", {"", "m = 97"});
//   table.AddRow({"Duursma-Lee", Beside(Microseconds(pair), "8.95")});
//   table.Print(out);

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_TABLE_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_TABLE_H_

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace pairingd::bench {

// At least three significant digits, with no exponent: "0.0123", "12,345".
std::string Figure(double value);

// "measured (printed)", or the measured figure alone if `printed` is empty.
std::string Beside(double measured, std::string_view printed);

class Table {
 public:
  Table(std::string title, std::vector<std::string> headings);

  // Takes one cell for each heading. The first is the row's label.
  void AddRow(std::vector<std::string> cells);

  void Print(std::ostream& out) const;

 private:
  std::string title_;
  // The headings come first.
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_TABLE_H_
