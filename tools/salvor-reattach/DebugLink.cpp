//===- DebugLink.cpp - Match a debug file by its CRC ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DebugLink.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::object;

std::optional<uint32_t> salvor::readDebugLinkCRC(const ObjectFile &File) {
  for (SectionRef Section : File.sections()) {
    if (expectedToOptional(Section.getName()) != ".gnu_debuglink")
      continue;
    DataExtractor Data(expectedToOptional(Section.getContents()).value_or(""),
                       File.isLittleEndian(), /*AddressSize=*/0);
    uint64_t Offset = 0;
    StringRef FileName = Data.getCStrRef(&Offset);
    Offset = alignTo(Offset, sizeof(uint32_t));
    if (!FileName.empty() &&
        Data.isValidOffsetForDataOfSize(Offset, sizeof(uint32_t)))
      return Data.getU32(&Offset);
  }
  return std::nullopt;
}

// CRC-32 XORs a 32-bit word of input into its register, and then shifts the
// register 32 times. Undoing those shifts from the target gives the value that
// the XOR must produce.
void salvor::padToMatchCRC(std::string &Contents, uint32_t TargetCRC) {
  constexpr uint32_t ReflectedPolynomial = 0xEDB88320;
  uint32_t Register = ~TargetCRC;
  for (int Shift = 0; Shift < 32; ++Shift)
    Register = Register >> 31 ? (Register ^ ReflectedPolynomial) << 1 | 1
                              : Register << 1;
  uint32_t Padding = Register ^ ~crc32(arrayRefFromStringRef(Contents));
  raw_string_ostream Stream(Contents);
  support::endian::write(Stream, Padding, endianness::little);
}
