//===- Text.h - Bytes as JSON text ------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_TEXT_H
#define SALVOR_LIB_AUDIT_TEXT_H

#include "llvm/Support/JSON.h"

namespace salvor::audit {

/// Returns \p Bytes as a JSON string, with a replacement for what is not UTF-8.
inline llvm::json::Value toText(llvm::StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_TEXT_H
