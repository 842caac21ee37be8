//===- X86Opcodes.cpp - What kind of instruction an opcode is -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Target/X86/X86Opcodes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace salvor {

using Opcode = X86Opcode;
using Switch = StringSwitch<Opcode>;

/// Whether \p Form only says where the operands are, as "rri32" does. Masks,
/// broadcasts and forms that spare the flags mean something else.
static bool isPlainForm(StringRef Form) {
  Form = Form.ltrim("rmi").ltrim("0123456789");
  return is_contained({"", "CL", "_alt", "_Int", "_NOREX", "_REV"}, Form);
}

static Opcode decodeInteger(StringRef Head, StringRef Form) {
  StringRef Mnemonic = Head.take_until(isDigit);
  uint16_t Width = 0;
  if (Head.drop_front(Mnemonic.size()).getAsInteger(10, Width))
    return {};
  if (Mnemonic == "MOVZX" || Mnemonic == "MOVSX") {
    uint16_t From = 0;
    Form = Form.ltrim("rm");
    if (Form.consumeInteger(10, From))
      return {};
    return {Opcode::Convert, Mnemonic == "MOVZX" ? Op::ZExt : Op::SExt, From,
            Width};
  }
  // With one operand, imul writes two registers.
  if (Mnemonic == "IMUL" && Form.size() == 1)
    return {};
  Opcode Result = Switch(Mnemonic)
                      .Case("MOV", {Opcode::Move})
                      .Case("LEA", {Opcode::Address})
                      .Case("ADD", {Opcode::Binary, Op::Add})
                      .Case("AND", {Opcode::Binary, Op::And})
                      .Case("OR", {Opcode::Binary, Op::Or})
                      .Case("XOR", {Opcode::Binary, Op::Xor})
                      .Case("IMUL", {Opcode::Binary, Op::Mul})
                      .Case("SUB", {Opcode::Subtract})
                      .Case("CMP", {Opcode::Compare})
                      .Case("TEST", {Opcode::Test})
                      .Case("INC", {Opcode::Increment})
                      .Case("DEC", {Opcode::Decrement})
                      .Case("NEG", {Opcode::Negate})
                      .Case("NOT", {Opcode::Not})
                      .Cases({"SHL", "SHLX"}, {Opcode::Shift, Op::Shl})
                      .Cases({"SHR", "SHRX"}, {Opcode::Shift, Op::LShr})
                      .Cases({"SAR", "SARX"}, {Opcode::Shift, Op::AShr})
                      .Case("ROL", {Opcode::Shift, Op::Or})
                      .Case("DIV", {Opcode::Divide, Op::UDiv})
                      .Case("IDIV", {Opcode::Divide, Op::SDiv})
                      .Case("CMOV", {Opcode::MoveIf})
                      .Case("PUSH", {Opcode::Push})
                      .Case("POP", {Opcode::Pop})
                      .Default({});
  Result.Width = Result.ResultWidth = Width;
  return Result;
}

static Opcode decodeScalarFloat(StringRef Head) {
  uint16_t Width = Head.ends_with("SD") ? 64 : 32;
  if (!Head.consume_back("SD") && !Head.consume_back("SS"))
    return {};
  auto Convert = [&](Op O, uint16_t From) {
    return Opcode{Opcode::Convert, O, From, Width};
  };
  return Switch(Head)
      .Case("ADD", {Opcode::Binary, Op::FAdd, Width})
      .Case("SUB", {Opcode::Binary, Op::FSub, Width})
      .Case("MUL", {Opcode::Binary, Op::FMul, Width})
      .Case("DIV", {Opcode::Binary, Op::FDiv, Width})
      .Cases({"UCOMI", "COMI"}, {Opcode::FloatCompare, Op::FLt, Width})
      .Case("CVTSI2", Convert(Op::SIToFP, 32))
      .Case("CVTSI642", Convert(Op::SIToFP, 64))
      .Case("CVTSS2", Convert(Op::FConvert, 32))
      .Case("CVTSD2", Convert(Op::FConvert, 64))
      .Default({});
}

static Opcode decodeVector(StringRef Head, StringRef Form) {
  Head.consume_front("V");
  uint16_t Width = 128;
  if (Head.consume_back("Y") || Head.consume_back("Z256"))
    Width = 256;
  else if (!Head.consume_back("Z128") && Head.consume_back("Z"))
    Width = 512;
  auto Move = [](uint16_t Bits) {
    return Opcode{Opcode::Move, Op::Constant, Bits};
  };
  // Between registers these two merge.
  if (Head == "MOVSD" || Head == "MOVSS")
    return Form.contains('m') ? Move(Head == "MOVSD" ? 64 : 32) : Opcode{};
  if (Head == "MOVLPS" || Head == "MOVLPD")
    return Form == "mr" ? Move(64) : Opcode{};
  return Switch(Head)
      .Cases({"MOVAPS", "MOVAPD", "MOVUPS", "MOVUPD", "MOVDQA", "MOVDQU",
              "MOVDQA32", "MOVDQA64", "MOVDQU32", "MOVDQU64"},
             Move(Width))
      .Cases({"MOV64toPQI", "MOV64toSD", "MOVPQIto64", "MOVSDto64", "MOVQI2PQI",
              "MOVPQI2QI"},
             Move(64))
      .Cases({"MOVDI2PDI", "MOVDI2SS", "MOVPDI2DI", "MOVSS2DI"}, Move(32))
      .Cases({"XORPS", "XORPD", "PXOR"}, {Opcode::Binary, Op::Xor, Width})
      .Cases({"ANDPS", "ANDPD", "PAND"}, {Opcode::Binary, Op::And, Width})
      .Cases({"ORPS", "ORPD", "POR"}, {Opcode::Binary, Op::Or, Width})
      .Default(decodeScalarFloat(Head));
}

X86Opcode decodeX86Opcode(StringRef Name) {
  Opcode Exact =
      Switch(Name)
          .Case("LEA64_32r", {Opcode::Address, Op::Constant, 32})
          .Cases({"SETCCr", "SETCCm"}, {Opcode::SetIf, Op::Constant, 8})
          .Case("JCC_1", {Opcode::JumpIf})
          .Case("CDQ", {Opcode::SpreadSign, Op::Constant, 32})
          .Case("CQO", {Opcode::SpreadSign, Op::Constant, 64})
          .Case("VZEROUPPER", {Opcode::ZeroUpper})
          .Cases({"TLS_addr64", "TLS_base_addr64"}, {Opcode::HiddenCall})
          .Default({});
  if (Exact.What != Opcode::Unknown)
    return Exact;
  StringRef Head = Name.take_front(Name.find_first_of("rmi"));
  StringRef Form = Name.drop_front(Head.size());
  if (Form.empty() || !isPlainForm(Form))
    return {};
  Opcode Integer = decodeInteger(Head, Form);
  return Integer.What != Opcode::Unknown ? Integer : decodeVector(Head, Form);
}

} // namespace salvor
