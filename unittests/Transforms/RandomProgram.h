//===- RandomProgram.h - Programs to transform ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_TRANSFORMS_RANDOMPROGRAM_H
#define SALVOR_UNITTESTS_TRANSFORMS_RANDOMPROGRAM_H

#include "llvm/IR/Module.h"

namespace salvor::test {

/// Parses \p Code, which may use !3 as its subprogram, !10 as a location, !20
/// to !23 as int variables, and the functions get() and observe().
std::unique_ptr<llvm::Module> parse(llvm::StringRef Code,
                                    llvm::LLVMContext &Context);

/// The block of @f that has \p Name.
llvm::BasicBlock *block(llvm::Module &M, llvm::StringRef Name);

/// A function @f with random branches, loops and assignments, in SSA form.
std::unique_ptr<llvm::Module> randomProgram(unsigned Seed,
                                            llvm::LLVMContext &Context);

/// Runs @f of both modules on several inputs. Expects the same calls, and that
/// no frame of \p After shows another value than \p Before does. Returns how
/// many values it compared.
unsigned expectSameBehaviour(llvm::Module &Before, llvm::Module &After);

} // namespace salvor::test

#endif // SALVOR_UNITTESTS_TRANSFORMS_RANDOMPROGRAM_H
