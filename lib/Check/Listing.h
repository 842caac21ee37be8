//===- Listing.h - Code without its debug info ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_LISTING_H
#define SALVOR_LIB_CHECK_LISTING_H

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class DILocation;
class Function;
class MachineFunction;
} // namespace llvm

namespace salvor::check {

/// The instructions and labels of a function as text, and their locations.
struct Listing {
  std::vector<std::string> Lines;
  std::vector<const llvm::DILocation *> Locations;
};

/// A hash of the code that depends neither on debug info nor on addresses.
uint64_t hashCode(const llvm::Function &F);
uint64_t hashCode(const llvm::MachineFunction &MF);

/// The code as LLVM prints it, without metadata.
Listing listCode(const llvm::Function &F);
Listing listCode(const llvm::MachineFunction &MF);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_LISTING_H
