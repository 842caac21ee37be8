//===- SampleProgram.cpp - A program with hand-made DWARF -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/SampleProgram.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {
namespace {

/// The abbreviations, in the order of writeAbbreviations().
enum Kind : uint8_t {
  Unit = 1,
  BaseType,
  Procedure,
  Structure,
  Field,
  BitField,
  Subprogram,
  Variable,
  CallSite,
  Parameter
};

} // namespace

static void writeAbbreviations(raw_ostream &OS) {
  using Attributes = std::vector<std::pair<dwarf::Attribute, Form>>;
  std::pair Name{DW_AT_name, DW_FORM_string};
  std::pair Type{DW_AT_type, DW_FORM_ref4};
  std::pair Size{DW_AT_byte_size, DW_FORM_data1};
  std::pair Location{DW_AT_location, DW_FORM_exprloc};
  std::pair Low{DW_AT_low_pc, DW_FORM_addr};
  std::pair High{DW_AT_high_pc, DW_FORM_addr};
  const std::tuple<Tag, bool, Attributes> Table[] = {
      {DW_TAG_compile_unit,
       true,
       {Name, {DW_AT_language, DW_FORM_data1}, Low, High}},
      {DW_TAG_base_type, false, {Name, {DW_AT_encoding, DW_FORM_data1}, Size}},
      {DW_TAG_dwarf_procedure, false, {Location}},
      {DW_TAG_structure_type, true, {Size}},
      {DW_TAG_member,
       false,
       {Name, Type, {DW_AT_data_member_location, DW_FORM_data1}}},
      {DW_TAG_member,
       false,
       {Name,
        Type,
        {DW_AT_data_bit_offset, DW_FORM_data1},
        {DW_AT_bit_size, DW_FORM_data1}}},
      {DW_TAG_subprogram,
       true,
       {Name,
        Low,
        High,
        {DW_AT_frame_base, DW_FORM_exprloc},
        {DW_AT_call_all_calls, DW_FORM_flag_present}}},
      {DW_TAG_variable, false, {Name, Type, Location}},
      {DW_TAG_call_site,
       true,
       {{DW_AT_call_origin, DW_FORM_ref4},
        {DW_AT_call_return_pc, DW_FORM_addr}}},
      {DW_TAG_call_site_parameter,
       false,
       {Location, {DW_AT_call_value, DW_FORM_exprloc}}}};
  OS << ".section .debug_abbrev\n.Labbrev:\n";
  unsigned Number = 0;
  for (const auto &[Tag, HasChildren, List] : Table) {
    OS << ".uleb128 " << ++Number << ", " << Tag << ", " << HasChildren;
    for (auto [Attribute, Form] : List)
      OS << ", " << Attribute << ", " << Form;
    OS << ", 0, 0\n";
  }
  OS << ".byte 0\n";
}

static std::string begin(Kind K, const Twine &Name = "") {
  std::string Text = ".byte " + std::to_string(K) + "\n";
  return Name.str().empty() ? Text : Text + ".asciz \"" + Name.str() + "\"\n";
}

static std::string reference(const Twine &Label) {
  return (".long .L" + Label + " - .Lunit\n").str();
}

static std::string scalarType(unsigned Width, bool IsFloat) {
  return (IsFloat ? "f" : "u") + std::to_string(Width);
}

static std::string bytes(ArrayRef<uint8_t> Bytes) {
  std::string Text;
  for (uint8_t Byte : Bytes)
    Text += (Text.empty() ? ".byte " : ",") + std::to_string(Byte);
  return Text + "\n";
}

static std::string block(const DwarfExpression &E) {
  std::string Text = formatv(".uleb128 {0}\n", E.Bytes.size());
  unsigned Done = 0;
  for (const DwarfExpression::Fixup &F : E.Fixups) {
    Text += bytes(ArrayRef(E.Bytes).slice(Done, F.Offset - Done));
    Done = F.Offset + F.size();
    std::string Offset = formatv("(.Lshared{0} - .Lunit)", unsigned(F.Entry));
    if (F.Global)
      Text += formatv(".quad {0}\n", F.Global->getName());
    else if (isBaseType(F.Entry))
      Text +=
          formatv(".byte {0} % 128 + 128, {0} / 128 + 128, 128, 0\n", Offset);
    else
      Text += formatv(".short {0}\n", Offset);
  }
  return Text + bytes(ArrayRef(E.Bytes).drop_front(Done));
}

std::string SampleProgram::addVariable(unsigned Width, ArrayRef<Member> Members,
                                       const DwarfExpression &Location) {
  std::string Name = "v" + std::to_string(++NumVariables);
  bool IsScalar = Members[0].Width == Width;
  Variables +=
      begin(Variable, Name) +
      reference(IsScalar ? scalarType(Width, Members[0].IsFloat) : Name) +
      block(Location);
  if (IsScalar)
    return Name;
  Types += formatv(".L{0}: {1}.byte {2}\n", Name, begin(Structure), Width / 8);
  for (const Member &M : Members) {
    bool IsBitField = M.Width % 8 || M.Offset % 8;
    Types += begin(IsBitField ? BitField : Field, "m" + Twine(M.Offset));
    Types += reference(scalarType(IsBitField ? 32 : M.Width, M.IsFloat));
    Types += IsBitField ? bytes({uint8_t(M.Offset), uint8_t(M.Width)})
                        : bytes(uint8_t(M.Offset / 8));
  }
  Types += ".byte 0\n";
  return Name;
}

void SampleProgram::addCall(TermContext &Terms, const Machine &State) {
  static constexpr const char *Names[] = {"rax", "rdx", "rcx", "rbx",
                                          "rsi", "rdi", "rbp", "rsp"};
  StringRef Global = State.symbol()->pointer<GlobalValue>()->getName();
  Data += formatv("{0}: .quad {0}\n{1}", Global,
                  bytes(ArrayRef(State.Data).drop_front(8)));
  Data += formatv(".Lstack{0}: {1}", ++NumCalls, bytes(State.Stack));
  Code += formatv(
      "lea .Lstack{0}(%rip), %rsi\nmov %rsp, %rdi\nmov ${1}, %ecx\nrep movsb\n",
      NumCalls, State.Stack.size());
  for (const auto &[Number, Bits] : State.Registers) {
    std::string Label = formatv(".Lregister{0}_{1}", NumCalls, Number);
    Data += Label + ": .octa 0x" + toString(Bits, 16, /*Signed=*/false) + "\n";
    if (Number >= Machine::FirstVectorRegister)
      Code += formatv("movups {0}(%rip), %xmm{1}\n", Label,
                      Number - Machine::FirstVectorRegister);
    else
      Code +=
          formatv("mov {0}(%rip), %{1}\n", Label,
                  Number < 8 ? Names[Number] : "r" + std::to_string(Number));
  }
  Code += formatv("call observe\n.Lreturn{0}:\n", NumCalls);

  CallSites += begin(CallSite) + reference("observe");
  CallSites += formatv(".quad .Lreturn{0}\n", NumCalls);
  for (const auto &[Number, Bits] : State.EntryValues) {
    Piece Register{64, Terms.opaque(Op::Register, 64, Number)};
    CallSites += begin(Parameter) + block(*lowerLocation(Register, {})) +
                 block(*lowerValue(Terms.constant(Bits.trunc(64)), {}));
  }
  CallSites += ".byte 0\n";
}

static void writeTypesAndProcedures(raw_ostream &OS) {
  auto WriteType = [&](unsigned Width, bool IsFloat) {
    StringRef Name = !IsFloat ? "unsigned" : Width == 32 ? "float" : "double";
    OS << ".L" << scalarType(Width, IsFloat) << ": " << begin(BaseType, Name)
       << bytes({IsFloat ? DW_ATE_float : DW_ATE_unsigned, uint8_t(Width / 8)});
  };
  for (unsigned Index = 0; Index < NumSharedEntries; ++Index) {
    auto Entry = static_cast<SharedEntry>(Index);
    OS << ".Lshared" << Index << ":\n";
    if (isBaseType(Entry))
      WriteType(getTypeWidth(Entry), isFloatType(Entry));
    else
      OS << begin(Procedure) << block(procedureBody(Entry));
  }
  for (unsigned Width : {8, 16, 32})
    WriteType(Width, /*IsFloat=*/false);
}

void SampleProgram::write(raw_ostream &OS) const {
  OS << R"(.text
.type observe, @function
observe: .cfi_startproc
nop
ret
.cfi_endproc
.size observe, . - observe
.globl main
.type main, @function
main: .cfi_startproc
sub $8200, %rsp
.cfi_adjust_cfa_offset 8200
)" << Code
     << R"(xor %edi, %edi
call _exit@PLT
.Lend: .cfi_endproc
.size main, . - main
.section .note.GNU-stack, "", @progbits
.data
)" << Data;
  writeAbbreviations(OS);
  OS << R"(.section .debug_info
.Lunit: .long .Lunit_end - .Lunit - 4
.short 5
.byte 1, 8
.long .Labbrev
)" << begin(Unit, "sample.c")
     << bytes(DW_LANG_C99) << ".quad observe, .Lend\n";
  writeTypesAndProcedures(OS);
  std::string FrameBase = bytes({1, DW_OP_call_frame_cfa});
  OS << Types << ".Lobserve: " << begin(Subprogram, "observe")
     << ".quad observe, main\n"
     << FrameBase << Variables << ".byte 0\n"
     << begin(Subprogram, "main") << ".quad main, .Lend\n"
     << FrameBase << CallSites << ".byte 0, 0\n.Lunit_end:\n";
}

} // namespace salvor
