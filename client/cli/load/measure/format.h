// Figures for people to read. NaN is a dash.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_FORMAT_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_FORMAT_H_

#include <string>

namespace pairingd::load {

// "0.5", "12.3", "1,234,567".
std::string Number(double value);
// "412 µs", "1.9 s".
std::string Time(double seconds);
// 0.125 is "12.5%".
std::string Percent(double share);

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_FORMAT_H_
