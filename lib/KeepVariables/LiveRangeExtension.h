//===- LiveRangeExtension.h -------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_LIVERANGEEXTENSION_H
#define SALVOR_LIB_KEEPVARIABLES_LIVERANGEEXTENSION_H

#include "KeepVariables/RequiredValues.h"
#include "KeepVariables/Slots.h"

namespace salvor {

/// Closes the gaps of \p Wanted with longer lives in registers and with stores.
void holdValues(Subject &In, const Needs &Wanted, Slots &Frame);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_LIVERANGEEXTENSION_H
