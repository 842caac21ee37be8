//===- Webs.h - Phis that exist only to be seen -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_WEBS_H
#define SALVOR_LIB_KEEPVARIABLES_WEBS_H

#include "KeepVariables/RequiredValues.h"
#include "KeepVariables/Slots.h"

namespace salvor {

/// Moves the phis that only \p Wanted has a use for into slots, and takes them
/// out of it. Returns whether the function has changed, which outdates \p In.
bool storeWebs(Subject &In, Needs &Wanted, Slots &Frame);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_WEBS_H
