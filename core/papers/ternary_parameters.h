// The parameter blocks of all the ternary curves, for code that takes m.

#ifndef PAIRINGD_CORE_PAPERS_TERNARY_PARAMETERS_H_
#define PAIRINGD_CORE_PAPERS_TERNARY_PARAMETERS_H_

#include "core/suite/parameters/ss3_163.h"
#include "core/suite/parameters/ss3_167.h"
#include "core/suite/parameters/ss3_193.h"
#include "core/suite/parameters/ss3_239.h"
#include "core/suite/parameters/ss3_313.h"
#include "core/suite/parameters/ss3_353.h"
#include "core/suite/parameters/ss3_509.h"
#include "core/suite/parameters/ss3_79.h"
#include "core/suite/parameters/ss3_97.h"

#endif  // PAIRINGD_CORE_PAPERS_TERNARY_PARAMETERS_H_
