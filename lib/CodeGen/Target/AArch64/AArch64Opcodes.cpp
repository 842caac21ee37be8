//===- AArch64Opcodes.cpp - What kind of instruction an opcode is ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Target/AArch64/AArch64Opcodes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace salvor {

using Opcode = AArch64Opcode;
using Switch = StringSwitch<Opcode>;

static uint16_t widthOfClass(StringRef Class) {
  return StringSwitch<uint16_t>(Class)
      .Cases({"B", "BB"}, 8)
      .Cases({"H", "HH"}, 16)
      .Cases({"W", "S"}, 32)
      .Cases({"X", "D"}, 64)
      .Case("Q", 128)
      .Default(0);
}

/// \p Head is LDR, LDUR, LDP or the same for a store, and what is moved.
static Opcode decodeAccess(StringRef Head, StringRef Form) {
  Opcode Result{Head.starts_with("LD") ? Opcode::Load : Opcode::Store,
                Op::ZExt};
  Head = Head.drop_front(2);
  bool IsUnscaled = Head.consume_front("UR");
  bool IsPair = !IsUnscaled && Head.consume_front("P");
  if (!IsUnscaled && !IsPair && !Head.consume_front("R"))
    return {};
  if (Head.size() > 1 && Head.consume_front("S")) {
    Result.Operation = Op::SExt;
    Head = Head.take_front();
  }
  Result.Width = widthOfClass(Head);
  Result.Count = IsPair ? 2 : 1;
  if (Form == "pre" || Form == "post")
    Result.Form = Form == "pre" ? Opcode::PreIncrement : Opcode::PostIncrement;
  else if (Form == "roW" || Form == "roX")
    Result.Form = Opcode::Indexed;
  else if (Form == "ui" || Form == "i")
    Result.Form = Opcode::Offset;
  else
    return {};
  if (IsPair || Form == "ui")
    Result.Scale = Result.Width / 8;
  return Result.Width ? Result : Opcode();
}

/// Instructions whose names end in the class of their registers and a form.
static Opcode decodeOnClass(StringRef Mnemonic, bool IsFloat) {
  if (IsFloat)
    return Switch(Mnemonic)
        .Case("FADD", {Opcode::Binary, Op::FAdd})
        .Case("FSUB", {Opcode::Binary, Op::FSub})
        .Case("FMUL", {Opcode::Binary, Op::FMul})
        .Case("FDIV", {Opcode::Binary, Op::FDiv})
        .Case("FCSEL", {Opcode::Select})
        .Case("FCMP", {Opcode::FloatCompare})
        .Default({});
  return Switch(Mnemonic)
      .Case("ADD", {Opcode::Add})
      .Case("SUB", {Opcode::Add, Op::Add, true})
      .Case("ADDS", {Opcode::Add, Op::Add, false, true})
      .Case("SUBS", {Opcode::Add, Op::Add, true, true})
      .Case("AND", {Opcode::Logic, Op::And})
      .Case("BIC", {Opcode::Logic, Op::And, true})
      .Case("ANDS", {Opcode::Logic, Op::And, false, true})
      .Case("BICS", {Opcode::Logic, Op::And, true, true})
      .Case("ORR", {Opcode::Logic, Op::Or})
      .Case("ORN", {Opcode::Logic, Op::Or, true})
      .Case("EOR", {Opcode::Logic, Op::Xor})
      .Case("EON", {Opcode::Logic, Op::Xor, true})
      .Case("MOVZ", {Opcode::MoveWide})
      .Case("MOVN", {Opcode::MoveWide, Op::Constant, true})
      .Case("MOVK", {Opcode::InsertWide})
      .Case("LSLV", {Opcode::Binary, Op::Shl})
      .Case("LSRV", {Opcode::Binary, Op::LShr})
      .Case("ASRV", {Opcode::Binary, Op::AShr})
      .Case("UDIV", {Opcode::Binary, Op::UDiv})
      .Case("SDIV", {Opcode::Binary, Op::SDiv})
      .Case("MADD", {Opcode::MultiplyAdd, Op::ZExt})
      .Case("MSUB", {Opcode::MultiplyAdd, Op::ZExt, true})
      .Case("UBFM", {Opcode::ExtractField, Op::ZExt})
      .Case("SBFM", {Opcode::ExtractField, Op::SExt})
      .Case("BFM", {Opcode::InsertField})
      .Case("CSEL", {Opcode::Select})
      .Case("CSINC", {Opcode::Select, Op::Add})
      .Case("CSINV", {Opcode::Select, Op::Xor})
      .Case("CSNEG", {Opcode::Select, Op::Mul})
      .Case("CBZ", {Opcode::JumpIfZero})
      .Case("CBNZ", {Opcode::JumpIfZero, Op::Constant, true})
      .Case("TBZ", {Opcode::JumpIfBitClear})
      .Case("TBNZ", {Opcode::JumpIfBitClear, Op::Constant, true})
      .Default({});
}

/// Conversions between integers and floats name the integer's class first.
static Opcode decodeConversion(StringRef Head) {
  Op Operation = StringSwitch<Op>(Head.drop_back(2))
                     .Case("SCVTFU", Op::SIToFP)
                     .Case("UCVTFU", Op::UIToFP)
                     .Case("FCVTZSU", Op::FPToSI)
                     .Case("FCVTZUU", Op::FPToUI)
                     .Default(Op::Constant);
  uint16_t From = widthOfClass(Head.take_back(2).drop_back());
  uint16_t To = widthOfClass(Head.take_back());
  if (Operation == Op::Constant || To < 32)
    return {};
  if (Head.starts_with("F"))
    std::swap(From, To);
  return {Opcode::Convert, Operation, false, false, From, To};
}

static Opcode decodeWhole(StringRef Name) {
  auto Sized = [](Opcode Result, uint16_t Width, uint16_t ResultWidth = 0) {
    Result.Width = Width;
    Result.ResultWidth = ResultWidth;
    return Result;
  };
  return Switch(Name)
      .Cases({"FMOVSr", "FMOVWSr", "FMOVSWr"}, Sized({Opcode::Move}, 32))
      .Cases({"FMOVDr", "FMOVXDr", "FMOVDXr"}, Sized({Opcode::Move}, 64))
      .Case("ORRv8i8", Sized({Opcode::VectorOr}, 64))
      .Case("ORRv16i8", Sized({Opcode::VectorOr}, 128))
      .Cases({"FMOVS0", "FMOVD0", "MOVID"}, Sized({Opcode::Zero}, 64))
      .Case("MOVIv2d_ns", Sized({Opcode::Zero}, 128))
      .Case("FMOVSi", Sized({Opcode::FloatConstant}, 32))
      .Case("FMOVDi", Sized({Opcode::FloatConstant}, 64))
      .Case("FCVTSDr", Sized({Opcode::Convert, Op::FConvert}, 64, 32))
      .Case("FCVTDSr", Sized({Opcode::Convert, Op::FConvert}, 32, 64))
      .Case("SMADDLrrr", Sized({Opcode::MultiplyAdd, Op::SExt}, 64))
      .Case("UMADDLrrr", Sized({Opcode::MultiplyAdd, Op::ZExt}, 64))
      .Case("SMSUBLrrr", Sized({Opcode::MultiplyAdd, Op::SExt, true}, 64))
      .Case("UMSUBLrrr", Sized({Opcode::MultiplyAdd, Op::ZExt, true}, 64))
      .Cases({"BL", "BLR", "BLRNoIP"}, {Opcode::Call})
      .StartsWith("TCRETURN", {Opcode::Call})
      .Case("Bcc", {Opcode::JumpIf})
      .Default({});
}

Opcode decodeAArch64Opcode(StringRef Name) {
  StringRef Head = Name.take_while(isUpper);
  StringRef Form = Name.drop_front(Head.size());
  if (Opcode Whole = decodeWhole(Name); Whole.What || Head.size() < 4)
    return Whole;
  if (Head.starts_with("LD") || Head.starts_with("ST"))
    return decodeAccess(Head, Form);
  if (!is_contained({"", "i", "r", "ri", "rr", "rrr", "rs", "rx", "rx64"},
                    Form))
    return {};
  if (Opcode Conversion = decodeConversion(Head); Conversion.What)
    return Conversion;
  StringRef Class = Head.take_back();
  if (!StringRef("WXSD").contains(Class))
    return {};
  Opcode Result = decodeOnClass(Head.drop_back(), Class == "S" || Class == "D");
  Result.Width = widthOfClass(Class);
  if (Form.starts_with("rx"))
    Result.Form = Opcode::ExtendedRegister;
  else if (Form == "rs" || Form == "rr")
    Result.Form = Opcode::ShiftedRegister;
  return Result;
}

/// An element of 2 to 64 bits is a rotated run of ones, and is repeated.
uint64_t decodeAArch64Mask(uint64_t Encoded, unsigned Width) {
  unsigned Size = bit_floor((Encoded >> 6 & 64) | (~Encoded & 63));
  APInt Element = APInt::getLowBitsSet(Size, (Encoded & (Size - 1)) + 1);
  return APInt::getSplat(Width, Element.rotr(Encoded >> 6 & (Size - 1)))
      .getZExtValue();
}

} // namespace salvor
