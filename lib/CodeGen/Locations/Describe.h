//===- Describe.h - From final machine code to its description --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_DESCRIBE_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_DESCRIBE_H

#include "DwarfEmitter/Description.h"

namespace llvm {
class LexicalScopes;
class MachineFunction;
} // namespace llvm

namespace salvor {

class Origins;
class TrackedModule;
class Target;

/// Analyses \p MF, whose records LiveDebugValues has not touched. \p Scopes
/// must have been initialized for the module. \p Sources may be null.
FunctionDescription describeFunction(llvm::MachineFunction &MF,
                                     const Origins &Original,
                                     TrackedModule *Sources, Target &Processor,
                                     llvm::LexicalScopes &Scopes);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_DESCRIBE_H
