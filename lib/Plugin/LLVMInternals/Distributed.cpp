//===- Distributed.cpp - Into a distributed ThinLTO back end --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With -fthinlto-index, clang 22 loads a plugin but gives it no PassBuilder.
// The target machine does get one, through a virtual function. So, under an
// option that the command passes, the one machine that such a compilation makes
// borrows a copy of its table of virtual functions until that call.
//
//===----------------------------------------------------------------------===//

#include "Plugin/MiddleEnd.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace salvor {

/// More than any target machine has.
constexpr size_t NumVirtuals = 128;
/// The entries in front of the functions: an offset and the type.
constexpr size_t NumHeaders = 2;

using VirtualTable = const void *const *;

static VirtualTable &tableOf(TargetMachine &TM) {
  return *reinterpret_cast<VirtualTable *>(&TM);
}

static VirtualTable OwnTable;

static void registerCallbacks(TargetMachine &TM, PassBuilder &Builder) {
  tableOf(TM) = OwnTable;
  TM.registerPassBuilderCallbacks(Builder);
  addMiddleEndPasses(Builder);
}

/// Has the next PassBuilder for \p TM come to registerCallbacks.
static void intercept(TargetMachine &TM) {
  static std::array<const void *, NumHeaders + NumVirtuals> Copy;
  OwnTable = tableOf(TM);
  std::copy_n(OwnTable - NumHeaders, Copy.size(), Copy.begin());
  // A pointer to a virtual member holds its offset, perhaps plus one.
  size_t Offset = std::bit_cast<std::array<size_t, 2>>(
      &TargetMachine::registerPassBuilderCallbacks)[0];
  Copy[NumHeaders + (Offset / sizeof(void *))] =
      reinterpret_cast<const void *>(&registerCallbacks);
  tableOf(TM) = &Copy[NumHeaders];
}

/// Each target as it was.
static DenseMap<const Target *, Target> Originals;

static TargetMachine *createMachine(const Target &T, const Triple &Name,
                                    StringRef Processor, StringRef Features,
                                    const TargetOptions &Options,
                                    std::optional<Reloc::Model> Relocation,
                                    std::optional<CodeModel::Model> Code,
                                    CodeGenOptLevel Level, bool IsJit) {
  TargetMachine *TM = Originals.at(&T).createTargetMachine(
      Name, Processor, Features, Options, Relocation, Code, Level, IsJit);
  intercept(*TM);
  return TM;
}

static void wrapTargets() {
  if (!Originals.empty())
    return;
  for (const Target &T : TargetRegistry::targets()) {
    if (!T.hasTargetMachine())
      continue;
    Originals.try_emplace(&T, T);
    TargetRegistry::RegisterTargetMachine(const_cast<Target &>(T),
                                          createMachine);
  }
}

/// A second copy of the plugin finds the option taken.
[[maybe_unused]] static const bool HasOption = [] {
  constexpr StringLiteral Name = "salvor-thinlto-back-end";
  if (cl::getRegisteredOptions().contains(Name))
    return false;
  static cl::opt<bool> Option(
      StringRef(Name), cl::ValueDisallowed,
      cl::callback([](const bool &) { wrapTargets(); }),
      cl::desc("Follow the optimizer of -fthinlto-index"));
  return true;
}();

} // namespace salvor
