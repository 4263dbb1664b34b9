// Finds MLIR's bufferization code in this program's own symbol table.

#include "fuzz/feedback/Code.h"
#include "support/SymbolTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <link.h>

using namespace llvm;

namespace bufsmith {

std::vector<CodeFunction> findBufferizationCode() {
  // A linker keeps the code of one file together, within this many bytes.
  constexpr ptrdiff_t kMaxFileBytes = 2 << 20;
  StringMap<SmallVector<StringRef, 1>> filesBySymbol;
  for (StringRef line : split(StringRef(kBufferizationSymbols).trim(), '\n')) {
    auto [file, symbol] = line.rsplit(' ');
    filesBySymbol[symbol].push_back(file);
  }

  // By address, since a constructor or destructor has several names.
  std::map<const uint8_t *, CodeFunction> candidates;
  StringMap<const uint8_t *> exportedAddresses;
  forEachSymbol("/proc/self/exe",
                [&](const ELFSymbol &symbol, const char *name) {
                  auto entry = filesBySymbol.find(name);
                  if (entry == filesBySymbol.end())
                    return;
                  const auto *start =
                      // NOLINTNEXTLINE(performance-no-int-to-ptr)
                      reinterpret_cast<const uint8_t *>(_r_debug.r_map->l_addr +
                                                        symbol.st_value);
                  candidates[start] = {.name = entry->first().str(),
                                       .code = {start, symbol.st_size}};
                  if (symbol.getBinding() == STB_GLOBAL)
                    exportedAddresses[entry->second.front()] = start;
                });

  // Several files may have a local function of the same name. The nearest
  // exported function determines the file of this one.
  std::vector<CodeFunction> functions;
  for (auto &[start, function] : candidates) {
    auto getDistance = [&](StringRef file) {
      return exportedAddresses.contains(file)
                 ? std::abs(exportedAddresses[file] - start)
                 : kMaxFileBytes;
    };
    StringRef file = *std::ranges::min_element(filesBySymbol[function.name], {},
                                               getDistance);
    std::tie(function.library, function.file) = file.split(' ');
    if (getDistance(file) < kMaxFileBytes)
      functions.push_back(std::move(function));
  }
  return functions;
}

} // namespace bufsmith
