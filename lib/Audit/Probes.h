//===- Probes.h - The changes that the runtime makes to a build -*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_PROBES_H
#define SALVOR_LIB_AUDIT_PROBES_H

#include "Clock.h"
#include "Reference.h"
#include "Runtime/Plan.h"

namespace salvor::audit {

/// The stubs and patches for one run of a build, and what to do with them.
class Probes {
public:
  /// Makes \p File count its calls for \p Ticks.
  Probes(const Binary &File, const Clock &Ticks, uint8_t Paint);

  /// Makes each function of \p Source, which describes the same file, fill its
  /// frame with paint when it is called.
  void paintFrames(const Reference &Source);

  /// Returns the contents of a plan's file that starts with \p Head.
  std::string writePlan(Plan Head) const;

  const Binary &File;
  std::vector<Counter> Counters;
  std::vector<Watch> Watches;

private:
  uint64_t here() const { return StubsBegin + Stubs.size(); }
  void emit(std::initializer_list<uint8_t> Opcode, int32_t Operand);
  /// Emits an instruction that ends in the distance to \p Target.
  void emitRelative(std::initializer_list<uint8_t> Opcode, uint64_t Target);

  uint8_t Paint;
  uint64_t StubsBegin;
  std::vector<uint8_t> Stubs;
  std::vector<Patch> Patches;
  std::vector<Route> Routes;
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_PROBES_H
