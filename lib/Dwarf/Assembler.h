//===- Assembler.h - Encoding DWARF operations ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARF_ASSEMBLER_H
#define SALVOR_LIB_DWARF_ASSEMBLER_H

#include "salvor/Dwarf/Expression.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

namespace salvor {

/// Appends operations to an expression in their shortest encoding.
class Assembler {
public:
  explicit Assembler(DwarfExpression &Out) : Out(Out) {}

  unsigned size() const { return Out.Bytes.size(); }

  template <typename... Bytes> void emit(Bytes... Values) {
    (Out.Bytes.push_back(static_cast<uint8_t>(Values)), ...);
  }

  void unsignedOperand(uint64_t Value) {
    uint8_t Buffer[10];
    Out.Bytes.append(Buffer, Buffer + llvm::encodeULEB128(Value, Buffer));
  }

  void signedOperand(int64_t Value) {
    uint8_t Buffer[10];
    Out.Bytes.append(Buffer, Buffer + llvm::encodeSLEB128(Value, Buffer));
  }

  /// Pushes \p Value, which lldb may take as signed or as unsigned.
  void constant(uint64_t Value) {
    using namespace llvm::dwarf;
    auto Signed = static_cast<int64_t>(Value);
    if (Value >> 21 && llvm::isPowerOf2_64(Value)) {
      emit(DW_OP_lit1);
      return with(llvm::Log2_64(Value), DW_OP_shl);
    }
    if (Value < 32 || Signed < 0)
      return signedConstant(Signed);
    unsigned Bytes =
        llvm::bit_ceil(llvm::divideCeil(llvm::bit_width(Value), 8U));
    if (Bytes < llvm::getULEB128Size(Value))
      return fixedConstant(DW_OP_const1u, Value, Bytes);
    emit(DW_OP_constu);
    unsignedOperand(Value);
  }

  /// Pushes \p Value so that lldb takes it as signed.
  void signedConstant(int64_t Value) {
    using namespace llvm::dwarf;
    if (Value >= 0 && Value < 32)
      return emit(DW_OP_lit0 + Value);
    unsigned Bytes = 1;
    while (!llvm::isIntN(8 * Bytes, Value))
      Bytes *= 2;
    if (Bytes < llvm::getSLEB128Size(Value))
      return fixedConstant(DW_OP_const1s, Value, Bytes);
    emit(DW_OP_consts);
    signedOperand(Value);
  }

  /// Applies a binary operation to the top of the stack and \p Value.
  void with(uint64_t Value, uint8_t Operation) {
    constant(Value);
    emit(Operation);
  }

  /// \p Short is the form for register 0; \p Long takes the number as operand.
  void registerOperation(uint8_t Short, uint8_t Long, unsigned Number) {
    if (Number < 32)
      return emit(Short + Number);
    emit(Long);
    unsignedOperand(Number);
  }

  void entryValue(unsigned Number) {
    using namespace llvm::dwarf;
    emit(DW_OP_entry_value, Number < 32 ? 1 : 1 + llvm::getULEB128Size(Number));
    registerOperation(DW_OP_reg0, DW_OP_regx, Number);
  }

  void entryOperand(SharedEntry Entry) { fixup({size(), Entry, nullptr}); }

  void withEntry(uint8_t Operation, SharedEntry Entry) {
    emit(Operation);
    entryOperand(Entry);
  }

  void address(const llvm::GlobalValue *Global, uint8_t Size) {
    emit(llvm::dwarf::DW_OP_addr);
    fixup({size(), SharedEntry::Nothing, Global, nullptr, Size});
  }

  void implicitPointer(unsigned Pointee, int64_t Offset) {
    emit(llvm::dwarf::DW_OP_implicit_pointer);
    fixup({.Offset = size(),
           .Entry = SharedEntry::Nothing,
           .Global = nullptr,
           .PointeeIndex = Pointee});
    signedOperand(Offset);
  }

  /// Emits a jump, and returns a handle for land().
  unsigned jump(uint8_t Operation) {
    emit(Operation, 0, 0);
    return size();
  }

  /// Makes \p Jump go to \p Target.
  void land(unsigned Jump, unsigned Target) {
    llvm::support::endian::write16le(&Out.Bytes[Jump - 2], Target - Jump);
  }
  void land(unsigned Jump) { land(Jump, size()); }

  /// Whether a shared entry was named since size() was \p Size.
  bool namesEntrySince(unsigned Size) const {
    return llvm::any_of(Out.Fixups, [&](const DwarfExpression::Fixup &F) {
      return F.Offset >= Size && !F.Global;
    });
  }

  /// Removes all that was emitted since size() was \p Size.
  void rewind(unsigned Size) {
    Out.Bytes.truncate(Size);
    while (!Out.Fixups.empty() && Out.Fixups.back().Offset >= Size)
      Out.Fixups.pop_back();
  }

private:
  /// \p OneByte is the operation for a constant of one byte.
  void fixedConstant(uint8_t OneByte, uint64_t Value, unsigned Bytes) {
    emit(OneByte + (2 * llvm::Log2_32(Bytes)));
    for (; Bytes; --Bytes, Value >>= 8)
      emit(Value);
  }

  void fixup(DwarfExpression::Fixup F) {
    Out.Fixups.push_back(F);
    Out.Bytes.append(F.size(), 0);
  }

  DwarfExpression &Out;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARF_ASSEMBLER_H
