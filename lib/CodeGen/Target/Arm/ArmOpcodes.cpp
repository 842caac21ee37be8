//===- ArmOpcodes.cpp - Kinds of 32-bit Arm instructions ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM installs no list of a target's opcodes, so they are told by name: a
// prefix for Thumb, a mnemonic and the form of the operands, as in t2ADDri.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Target/Arm/ArmOpcodes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace salvor {

using A = ArmOpcode;

static ArmOpcode decodeTransfer(StringRef Mnemonic, StringRef Form,
                                bool IsNarrow) {
  ArmOpcode Result{Mnemonic.starts_with("LDR") ? A::Load : A::Store, Op::ZExt};
  StringRef Size = Mnemonic.drop_front(3);
  if (Size.consume_front("S"))
    Result.Operation = Op::SExt;
  Result.Width = Size == "B" ? 8 : Size == "H" ? 16 : 32;
  Result.Count = Size == "D" ? 2 : 1;
  Result.Scale = IsNarrow ? Result.Width / 8 : 1;
  bool IsKnown = is_contained<StringRef>({"", "B", "H", "D"}, Size) &&
                 (IsNarrow ? Form == "i" || Form == "spi" || Form == "r"
                           : Form == "i12" || Form == "i8" || Form == "s");
  return IsKnown ? Result : ArmOpcode();
}

static ArmOpcode decodeArithmetic(StringRef Mnemonic) {
  return StringSwitch<ArmOpcode>(Mnemonic)
      .Case("MOV", {A::Compute})
      .Case("MVN", {.What = A::Compute, .InvertsLast = true})
      .Case("ADD", {A::Compute, Op::Add})
      .Case("SUB",
            {.What = A::Compute, .Operation = Op::Add, .NegatesLast = true})
      .Case("RSB",
            {.What = A::Compute, .Operation = Op::Add, .NegatesFirst = true})
      .Case("MUL", {A::Compute, Op::Mul})
      .Case("AND", {A::Compute, Op::And})
      .Case("BIC",
            {.What = A::Compute, .Operation = Op::And, .InvertsLast = true})
      .Case("ORR", {A::Compute, Op::Or})
      .Case("EOR", {A::Compute, Op::Xor})
      .Case("MLA", {A::MultiplyAdd})
      .Case("MLS", {.What = A::MultiplyAdd, .NegatesFirst = true})
      .Case("CMP", {A::Compare})
      .Case("CMN", {.What = A::Compare, .NegatesLast = true})
      .Default({});
}

/// The names that do not follow the pattern of the others.
static ArmOpcode decodeIrregular(StringRef Name) {
  return StringSwitch<ArmOpcode>(Name)
      .Cases({"tADDspi", "tADDrSPi"},
             {.What = A::Compute, .Operation = Op::Add, .Scale = 4})
      .Case("tSUBspi", {.What = A::Compute,
                        .Operation = Op::Add,
                        .NegatesLast = true,
                        .Scale = 4})
      .Case("tRSB", {.What = A::Compute, .NegatesLast = true})
      .Cases({"tLSLri", "t2LSLri"}, {A::Compute, Op::Shl})
      .Cases({"tLSRri", "t2LSRri"}, {A::Compute, Op::LShr})
      .Cases({"tASRri", "t2ASRri"}, {A::Compute, Op::AShr})
      .Cases({"tMOVSr", "VMOVD", "VMOVS", "VMOVRS", "VMOVSR"}, {A::Compute})
      .Cases({"MOVTi16", "t2MOVTi16"}, {A::MoveTop})
      .Cases({"UXTB", "tUXTB", "t2UXTB"},
             {.What = A::Extend, .Operation = Op::ZExt, .Width = 8})
      .Cases({"UXTH", "tUXTH", "t2UXTH"},
             {.What = A::Extend, .Operation = Op::ZExt, .Width = 16})
      .Cases({"SXTB", "tSXTB", "t2SXTB"},
             {.What = A::Extend, .Operation = Op::SExt, .Width = 8})
      .Cases({"SXTH", "tSXTH", "t2SXTH"},
             {.What = A::Extend, .Operation = Op::SExt, .Width = 16})
      .Case("VLDRS", {.What = A::Load, .Operation = Op::ZExt, .Scale = 4})
      .Case("VLDRD",
            {.What = A::Load, .Operation = Op::ZExt, .Scale = 4, .Width = 64})
      .Case("VSTRS", {.What = A::Store, .Scale = 4})
      .Case("VSTRD", {.What = A::Store, .Scale = 4, .Width = 64})
      .Cases({"Bcc", "tBcc", "t2Bcc"}, {A::JumpIf})
      .Case("tCBZ", {A::JumpIfZero})
      .Case("tCBNZ", {.What = A::JumpIfZero, .InvertsLast = true})
      .Default({});
}

ArmOpcode decodeArmOpcode(StringRef Name) {
  if (ArmOpcode Known = decodeIrregular(Name); Known.What)
    return Known;
  bool IsWide = Name.consume_front("t2");
  bool IsNarrow = !IsWide && Name.consume_front("t");
  StringRef Mnemonic = Name.take_while(isUpper);
  StringRef Form = Name.drop_front(Mnemonic.size());
  if (Mnemonic.starts_with("LDR") || Mnemonic.starts_with("STR"))
    return decodeTransfer(Mnemonic, Form, IsNarrow);

  ArmOpcode Result = decodeArithmetic(Mnemonic);
  Result.IsShifted = IsWide ? Form == "rs" : Form == "rsi" || Form == "si";
  bool IsPlain =
      is_contained<StringRef>({"", "r", "i", "i3", "i8", "i16", "ri", "ri12",
                               "rr", "hir", "hirr", "spImm", "spImm12"},
                              Form);
  return IsPlain || Result.IsShifted ? Result : ArmOpcode();
}

} // namespace salvor
