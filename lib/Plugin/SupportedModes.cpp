//===- SupportedModes.cpp - Which builds Salvor describes -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin/SupportedModes.h"
#include "DwarfEmitter/LLVMInternals/Unit.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace salvor {

bool needsSalvor(const Function &F, const TargetMachine &TM) {
  const DISubprogram *Subprogram = F.getSubprogram();
  return Subprogram && !F.isDeclarationForLinker() && !F.hasOptNone() &&
         TM.getOptLevel() != CodeGenOptLevel::None &&
         Subprogram->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

static bool isAnyGiven(std::initializer_list<StringRef> Options) {
  return any_of(Options, [](StringRef Name) {
    const cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    return Option && Option->getNumOccurrences();
  });
}

bool isCovered(const Triple &Target) {
  return Target.isOSBinFormatELF() &&
         ((Target.isX86_64() && !Target.isX32()) ||
          ((Target.isAArch64(64) || Target.isARM() || Target.isThumb()) &&
           Target.isLittleEndian()));
}

/// The outliner moves code out of a function that is to be small, and scalable
/// vectors give a frame no fixed layout.
static StringRef uncoveredOnArm(const Module &M) {
  for (const Function &F : M) {
    StringRef Features = F.getFnAttribute("target-features").getValueAsString();
    if (F.hasMinSize() && !F.isDeclaration())
      return "-Oz on Arm";
    if (Features.contains("+sve") || Features.contains("+sme"))
      return "SVE or SME";
  }
  return "";
}

static StringRef uncoveredFormat(const Module &M, const Triple &Target,
                                 unsigned Version, bool Is64Bit) {
  if (!isCovered(Target))
    return "a target other than x86-64 or Arm ELF";
  if (StringRef Mode = !Target.isX86() ? uncoveredOnArm(M) : ""; !Mode.empty())
    return Mode;
  if (Version != 4 && Version != 5)
    return "a DWARF version other than 4 or 5";
  return Is64Bit ? "64-bit DWARF" : "";
}

StringRef uncoveredMode(const Module &M) {
  return uncoveredFormat(M, M.getTargetTriple(), M.getDwarfVersion(),
                         M.isDwarf64());
}

StringRef uncoveredMode(const Module &M, const TargetMachine &TM) {
  const TargetOptions &Options = TM.Options;
  const MCTargetOptions &Output = Options.MCOptions;
  unsigned Version =
      Output.DwarfVersion ? Output.DwarfVersion : M.getDwarfVersion();
  if (StringRef Format = uncoveredFormat(M, TM.getTargetTriple(), Version,
                                         Output.Dwarf64 || M.isDwarf64());
      !Format.empty())
    return Format;
  if (Version == 4 && Options.DebugStrictDwarf)
    return "strict DWARF 4";
  if (TM.getBBSectionsType() != BasicBlockSection::None ||
      Options.EnableMachineFunctionSplitter ||
      isAnyGiven({"enable-split-machine-functions"}))
    return "splitting functions into sections";
  // The assembler pads differently between different labels.
  if (isAnyGiven({"x86-align-branch", "x86-branches-within-32B-boundaries",
                  "x86-pad-for-align"}))
    return "branch alignment";
  if (isAnyGiven({"enable-machine-outliner"}))
    return "the machine outliner";
  if (Options.GuaranteedTailCallOpt ||
      isAnyGiven({"minimize-addr-in-v5", "stop-before", "stop-after",
                  "start-before", "start-after"}))
    return "an option given with -mllvm";
  if (!Unit::isAvailable())
    return "this build of LLVM";
  return "";
}

bool canFollow(const Function &F) {
  // In these conventions the callee pops the arguments.
  auto Pops = [](CallingConv::ID Convention) {
    return Convention == CallingConv::Tail ||
           Convention == CallingConv::SwiftTail;
  };
  return !Pops(F.getCallingConv()) && !F.hasFnAttribute("split-stack") &&
         none_of(instructions(F), [&](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return Call && Pops(Call->getCallingConv());
         });
}

} // namespace salvor
