//===- Expression.h - From terms to DWARF expressions -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The terms given here are located: their only leaves are constants,
// registers, entry values, the frame address, symbols and loads of current
// memory. An expression gives the exact value under gdb. Under lldb it gives
// the exact value or an error. The target is little-endian. A
// register is a term of its full width, such as 128 bits for xmm0.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_DWARF_EXPRESSION_H
#define SALVOR_DWARF_EXPRESSION_H

#include "salvor/Term/Term.h"
#include <array>
#include <optional>

namespace llvm {
class DIE;
class GlobalValue;
} // namespace llvm

namespace salvor {

/// The payload of a load that is the variable itself rather than a copy of its
/// value, so that a debugger may take its address and assign to it.
constexpr uint64_t InPlace = 1;

inline bool isInPlace(Term T) {
  return T && T->is(Op::Load) && T->payload() == InPlace;
}

/// The registers in which calls pretend to pass the parameters that they drop.
constexpr unsigned FirstPretendedRegister = 96, NumPretendedRegisters = 8;

/// Register numbers from here on belong to no register.
constexpr uint64_t NoRegister = 127;

/// A leaf whose evaluation makes a debugger say that the value is optimized
/// out, for the arm of a select that is lost. \p Name tells lost values apart.
inline Term unavailable(TermContext &Terms, unsigned Width, uint64_t Name) {
  return Terms.opaque(Op::EntryValue, Width, NoRegister + Name);
}

inline bool isUnavailable(Term T) {
  return T->is(Op::EntryValue) && T->payload() >= NoRegister;
}

constexpr uint64_t ImplicitPointerTag = 0xff000000ULL << 32;

/// A piece that points \p Offset bytes into a variable that has no address. The
/// caller numbers the variables, and finds \p Pointee again in a Fixup.
inline Term makeImplicitPointer(TermContext &Terms, unsigned Width,
                                unsigned Pointee, int64_t Offset) {
  return Terms.opaque(Op::Anchor, Width, ImplicitPointerTag | Pointee,
                      Terms.constant(64, Offset));
}

inline bool isImplicitPointer(Term T) {
  return T && T->is(Op::Anchor) && T->payload() >= ImplicitPointerTag;
}

/// The widest constant that is written out in full.
constexpr unsigned MaxConstantBits = 8 * 4096;

/// An entry that expressions refer to, written once in each unit that uses it.
enum class SharedEntry : uint8_t {
  // Base types, named by a ULEB128 offset that is padded to four bytes.
  Unsigned64,
  Unsigned128,
  Unsigned256,
  Float,
  Double,
  // Procedures, named by a two-byte offset.
  BitsToFloat,
  BitsToDouble,
  /// Make the expression unavailable if the top entry may be subnormal.
  RejectSubnormalFloat,
  RejectSubnormalDouble,
  /// Do the same if it may be subnormal or is a NaN.
  RejectInexactFloat,
  RejectInexactDouble,
  /// Replace a float and a number of value bits by the truncated integer. The
  /// expression is unavailable if the integer needs more bits.
  FloatToSigned,
  FloatToUnsigned,
  Nothing,
  /// Replaces a DWARF register number by that register's entry value.
  EntryValue,
  /// What a call site gives as the value of RelayRegister.
  Relay,
};

constexpr unsigned NumSharedEntries = unsigned(SharedEntry::Relay) + 1;

/// The pretended argument through which SharedEntry::EntryValue finds a caller.
constexpr unsigned RelayRegister = 16;

inline bool isBaseType(SharedEntry E) { return E <= SharedEntry::Double; }

inline bool isFloatType(SharedEntry E) {
  return E == SharedEntry::Float || E == SharedEntry::Double;
}

/// The size of \p BaseType in bits.
inline unsigned getTypeWidth(SharedEntry BaseType) {
  return std::array{64U, 128U, 256U, 32U, 64U}[unsigned(BaseType)];
}

/// The bytes of a DWARF expression, some of which are known only later.
struct DwarfExpression {
  /// The address of Global, four bytes for the offset of Pointee in its section
  /// or, without either, the name of Entry.
  struct Fixup {
    unsigned Offset;
    SharedEntry Entry;
    const llvm::GlobalValue *Global;
    llvm::DIE *Pointee = nullptr;
    uint8_t AddressSize = 8;
    /// For an implicit pointer, the number by which Pointee will be found.
    std::optional<unsigned> PointeeIndex = std::nullopt;

    unsigned size() const {
      return Global ? AddressSize : (PointeeIndex || isBaseType(Entry) ? 4 : 2);
    }
    bool operator==(const Fixup &) const = default;
  };

  llvm::SmallVector<uint8_t, 16> Bytes;
  llvm::SmallVector<Fixup, 0> Fixups;

  bool operator==(const DwarfExpression &) const = default;
};

/// A run of a variable's bits. Pieces follow each other without gaps.
struct Piece {
  unsigned Width;
  /// Unknown for bits that are lost. So is a term narrower than the piece.
  Term Value;
  /// Whether the bits belong to no member, so that losing them hides nothing.
  bool IsPadding = false;
  /// Whether a register or a load that is InPlace is given as a value, to which
  /// a debugger cannot assign.
  bool IsReadOnly = false;

  bool operator==(const Piece &) const = default;
};

/// What an expression depends on besides its term.
struct ExpressionOptions {
  /// Whether the program may be loaded at another address than it is linked at.
  bool IsRelocatable = true;
  /// Whether the expression may be evaluated in the frame of an inlined call.
  bool IsInlined = false;
  /// Whether tail calls may have led back to the function since it was called.
  bool MayBeReentered = false;
  /// Whether the expression may name shared entries. In a split unit, gdb 13
  /// looks for them at the offset of the unit's skeleton.
  bool HasSharedEntries = true;
  /// The width of an address, and so of the stack. Shared entries need 64 bits.
  unsigned StackWidth = 64;
  /// Whether a read-only piece may name a base type, as it must in order to
  /// read more bits of a register than the stack has.
  bool HasBaseTypes = true;
};

/// Whether the expression for \p T may execute DW_OP_entry_value, which also
/// serves to make a value unavailable.
bool mayUseEntryValue(Term T);

/// An expression that leaves \p T, zero-extended, on the stack. There is none
/// if DWARF cannot compute \p T exactly in a reasonable number of bytes.
std::optional<DwarfExpression> lowerValue(Term T, ExpressionOptions Options);

/// A location description for a variable, if any of \p Pieces can be given.
/// The frame base of the function must be the canonical frame address.
std::optional<DwarfExpression> lowerLocation(llvm::ArrayRef<Piece> Pieces,
                                             ExpressionOptions Options);

/// The processors whose registers a procedure can name.
enum class Architecture : uint8_t { X86_64, AArch64 };

/// The body of a procedure.
DwarfExpression procedureBody(SharedEntry Procedure,
                              Architecture For = Architecture::X86_64);

} // namespace salvor

#endif // SALVOR_DWARF_EXPRESSION_H
